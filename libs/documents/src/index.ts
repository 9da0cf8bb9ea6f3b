export * from './document.js';
export * from './edit.js';
export * from './file.js';
