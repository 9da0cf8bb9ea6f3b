export * from './intents.js';
export * from './wording.js';
