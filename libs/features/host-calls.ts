// Every feature's host calls and streams. A host-agent starts only if it serves each of these calls.
export * from './agents/host-calls.js';
export * from './changes/host-calls.js';
export * from './checks/host-calls.js';
export * from './consult/host-calls.js';
export * from './extensions/host-calls.js';
export * from './search/host-calls.js';
export * from './terminal/host-calls.js';
export * from './usage/host-calls.js';
export * from './worktrees/host-calls.js';
