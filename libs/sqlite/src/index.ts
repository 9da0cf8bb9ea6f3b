export { Database, type Value } from './database.js';
export { damageIn, filesOf, plainDamageIn, removeDatabase, setAside } from './files.js';
export { isDamage } from './is-damage.js';
export { lockFile } from './lock.js';
