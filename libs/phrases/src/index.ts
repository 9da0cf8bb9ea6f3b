export * from './phrase.js';
export * from './refusal.js';
export * from './translation.js';
