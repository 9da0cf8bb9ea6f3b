export * from './intents.js';
export * from './schemas.js';
