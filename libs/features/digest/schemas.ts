import { z } from 'zod';
import { Schedule } from '#features/schedules';
import { Session } from '#protocol';

export const HostDigest = z.object({
  host: z.string(),
  isOnline: z.boolean(),
  lastSeenAt: z.number().optional(),
  waiting: z
    .array(Session)
    .describe('Waiting for a person, stalled, limited or retrying, since whenever.'),
  failed: z
    .array(Session)
    .describe(
      'With a problem that needs a person, since whenever; or ended with one, or in mid-turn.',
    ),
  failedSchedules: z.array(Schedule).describe('Those whose failure is not one of `failed`.'),
  finished: z.array(Session),
  working: z.array(Session),
});
export type HostDigest = z.infer<typeof HostDigest>;

export const Digest = z.object({
  since: z.number(),
  hosts: z.array(HostDigest).describe('Those that have news, or are offline.'),
});
export type Digest = z.infer<typeof Digest>;
