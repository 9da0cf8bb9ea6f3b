import { z } from 'zod';
import { Session } from '#protocol';

export const WaitOutcome = z.enum([
  'idle',
  'failed',
  'needs-person',
  'ended',
  'working',
  'offline',
]);
export type WaitOutcome = z.infer<typeof WaitOutcome>;

export const WaitResult = z.object({
  outcome: WaitOutcome.describe('`working` and `offline` mean that the time ran out.'),
  session: Session,
  undelivered: z
    .string()
    .optional()
    .describe('The id of your latest message to it, if that failed and no prompt has come since.'),
});
export type WaitResult = z.infer<typeof WaitResult>;
