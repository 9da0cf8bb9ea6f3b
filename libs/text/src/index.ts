export * from './attribution.js';
export * from './durations.js';
export * from './languages.js';
export * from './numbers.js';
export * from './plain.js';
export * from './terms.js';
export * from './lines.js';
