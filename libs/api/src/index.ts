export * from './api-client.js';
export * from './socket-options.js';
