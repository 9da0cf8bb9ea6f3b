export * from './document.js';
export * from './edit.js';
export * from './file.js';
export { parseJsonc } from './jsonc.js';
export { parseToml } from './toml.js';
