export * from './actions.js';
export * from './host-calls.js';
export * from './intents.js';
export * from './wording.js';
