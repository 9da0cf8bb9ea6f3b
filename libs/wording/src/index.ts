export * from './gaps.js';
export * from './problems.js';
export * from './proposals.js';
export * from './recurrence.js';
export * from './requests.js';
export * from './sessions.js';
export * from './timing.js';
export * from './screens.js';
