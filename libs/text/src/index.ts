export * from './attribution.js';
export * from './phrase.js';
export * from './plain.js';
export * from './proposals.js';
export * from './refusal.js';
export * from './requests.js';
export * from './sessions.js';
