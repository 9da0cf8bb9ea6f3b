import { z } from 'zod';

export const Health = z.object({
  status: z
    .enum(['ok', 'degraded'])
    .describe('Degraded while the queue is down: reads work, and actions wait.'),
  version: z.string(),
  protocol: z.number(),
  queue: z.object({ backend: z.enum(['sqlite', 'redis']), state: z.enum(['up', 'down']) }),
});
export type Health = z.infer<typeof Health>;
