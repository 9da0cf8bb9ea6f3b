import { z } from 'zod';
import { hostCall } from '#protocol';
import { Changes, ChangesQuery } from './schemas.js';

/** The hub waits longer than the host gives git. */
export const changesCall = hostCall(
  'changes',
  ChangesQuery.extend({ localId: z.string() }),
  Changes,
  35_000,
);
