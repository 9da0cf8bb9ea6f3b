export * from './host-calls.js';
export * from './intents.js';
export * from './schemas.js';
export * from './wording.js';
