export * from './credentials.js';
export * from './hub-client.js';
export * from './hub-socket.js';
export * from './hub-url.js';
