export * from './actions.js';
export * from './intents.js';
