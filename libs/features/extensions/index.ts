export * from './actions.js';
export * from './host-calls.js';
export * from './intents.js';
export * from './kinds.js';
export * from './matrix.js';
export * from './schemas.js';
export * from './wording.js';
