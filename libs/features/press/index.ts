export * from './actions.js';
export * from './intents.js';
export * from './keys.js';
