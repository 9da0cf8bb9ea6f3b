export { acpAdapter } from './adapters/acp/acp.adapter.js';
export type * from './contract/index.js';
export { adapterNamed, adapters, wordingFor } from './registry.js';
export { SHARED, sharedExtensions } from './shared/extensions/shared-locations.js';
export { isHookInstalled, isHookMissing, OUR_HOOK } from './shared/installing/hooks.js';
export { limitsIn, limitsInJoined, withLimits } from './shared/launching/limits.js';
