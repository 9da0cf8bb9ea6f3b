import { z } from 'zod';
import { pinned } from '#protocol';

export const TalkAction = z.object({
  kind: z.literal('talk'),
  ...pinned,
  conversation: z.string().optional().describe('The host is not told this.'),
  minutes: z.int().positive().describe('It ends this long after the last message.'),
});
