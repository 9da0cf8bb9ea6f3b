import { z } from 'zod';
import { Session } from '#protocol';

export const HostDigest = z.object({
  host: z.string(),
  isOnline: z.boolean(),
  lastSeenAt: z.number().optional(),
  waiting: z.array(Session).describe('Waiting for a person or stalled, since whenever.'),
  failed: z.array(Session).describe('The turn ended in an error, or its worker did in mid-turn.'),
  finished: z.array(Session),
  working: z.array(Session),
});
export type HostDigest = z.infer<typeof HostDigest>;

export const Digest = z.object({
  since: z.number(),
  hosts: z.array(HostDigest).describe('Those that have news, or are offline.'),
});
export type Digest = z.infer<typeof Digest>;
