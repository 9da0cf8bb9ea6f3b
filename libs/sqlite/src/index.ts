export { Database, type Value } from './database.js';
export { lockFile } from './lock.js';
