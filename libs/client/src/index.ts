export * from './ancestry.js';
export * from './credentials.js';
export * from './hub-client.js';
export * from './hub-socket.js';
export * from './hub-url.js';
export * from './local-call.js';
export * from './node-transport.js';
export * from './pinned-agent.js';
