export * from './home.js';
export * from './listing.js';
export * from './live-settings.js';
export * from './schema.js';
export * from './settings-file.js';
export * from './state-file.js';
