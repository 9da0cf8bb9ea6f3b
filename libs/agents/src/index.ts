export type * from './adapter.js';
export { adapterNamed, adapters } from './adapters.js';
