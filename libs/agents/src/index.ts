export { acpAdapter } from './acp/acp.adapter.js';
export type * from './adapter.js';
export { adapterNamed, adapters, wordingFor } from './adapters.js';
export { isHookInstalled, isHookMissing, OUR_HOOK } from './hooks.js';
export { limitsIn, limitsInJoined, withLimits } from './limits.js';
export * from './extensions/index.js';
export type * from './archive.js';
export type { McpRegistration } from './mcp-registration.js';
