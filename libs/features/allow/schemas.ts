import { z } from 'zod';
import { pinned } from '#protocol';

export const AllowAction = z.object({
  kind: z.literal('allow'),
  ...pinned,
  rule: z.string(),
  minutes: z.number(),
});
