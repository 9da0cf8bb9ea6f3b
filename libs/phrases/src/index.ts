export * from './phrase.js';
export * from './refusal.js';
