import { z } from 'zod';
import { pinned } from '#protocol';

export const LeaseAction = z.object({
  kind: z.literal('lease'),
  ...pinned,
  lease: z.string(),
  minutes: z.number().positive().max(60),
});
