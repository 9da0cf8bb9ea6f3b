export { acpAdapter } from './adapters/acp/acp.adapter.js';
export type * from './contract/index.js';
export { capabilitiesOf, profileOf } from './contract/profile.js';
export { adapters, adapterWith } from './registry.js';
export { sharedExtensions } from './shared/extensions/shared-locations.js';
export { isHookInstalled, isHookMissing, OUR_HOOK } from './shared/installing/hooks.js';
export { aliasFlags } from './shared/launching/alias-flags.js';
export { parseCommandLine } from './shared/launching/command-line.js';
export { limitsIn, limitsInJoined, withLimits } from './shared/launching/limits.js';
