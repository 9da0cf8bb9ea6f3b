export * from './actions.js';
export * from './host-calls.js';
export * from './intents.js';
export * from './ranks.js';
export type { Choices, Setting } from './schemas.js';
export * from './wording.js';
