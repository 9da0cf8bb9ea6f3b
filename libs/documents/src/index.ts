export * from './document.js';
export * from './edit.js';
export * from './file.js';
export { parseJsonc } from './jsonc.js';
