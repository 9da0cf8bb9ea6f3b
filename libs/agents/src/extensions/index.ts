export type * from './declaration.js';
export { SHARED, sharedExtensions } from './shared.js';
