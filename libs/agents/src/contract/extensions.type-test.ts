// `npm run typecheck` fails if any of these starts to compile.
import type { Extensions, Location } from './extensions.js';

// @ts-expect-error A place for copies must say where it is listed from.
export const unlistedFolder: Location = { kind: 'skill', takesCopies: true };

// @ts-expect-error A file for copies must say how its entries are read.
export const unreadFile: Location = { kind: 'mcp', file: 'a.json', at: [], takesCopies: true };

export const writeOnlyFormat: Location = {
  kind: 'mcp',
  file: 'a.json',
  at: [],
  // @ts-expect-error A format that writes must also read.
  format: { write: () => ({}) },
};

export const secondList: Extensions = {
  folder: () => '',
  locations: () => [],
  // @ts-expect-error There is no place to write other than the locations.
  destinations: () => [],
};
