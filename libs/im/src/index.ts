export * from './im-text.js';
