export * from './groups.js';
export * from './intents.js';
export * from './schemas.js';
export * from './vocabulary.js';
export * from './wording.js';
