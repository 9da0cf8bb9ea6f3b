export * from './document.js';
export * from './edit.js';
