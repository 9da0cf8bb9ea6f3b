import { z } from 'zod';
import { pinned } from '#protocol';

export const CheckAction = z.object({
  kind: z.literal('check'),
  localId: pinned.localId,
  name: z.string(),
});
