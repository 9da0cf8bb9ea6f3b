export * from './actions.js';
export * from './intents.js';
export * from './terms.js';
