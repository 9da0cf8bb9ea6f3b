import { z } from 'zod';
import { Phrase } from './session.js';

export const Health = z.object({
  status: z
    .enum(['ok', 'degraded'])
    .describe('Degraded while the queue is down, so that actions wait, or the store is damaged.'),
  version: z.string(),
  protocol: z.number(),
  queue: z.object({
    backend: z.enum(['sqlite', 'redis']),
    state: z.enum(['up', 'down']),
    problem: Phrase.optional(),
  }),
  store: z.literal('damaged').optional(),
});
export type Health = z.infer<typeof Health>;
