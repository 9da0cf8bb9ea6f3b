import { z } from 'zod';

/** What keeps a session from being as well as its status says. */
export const Problem = z.object({
  kind: z.enum(['failed', 'retrying', 'limited', 'signed-out', 'check-failed']),
  text: z.string().max(1000).describe("The start of the agent's own words, or of the check's."),
  until: z.number().optional().describe('When the limit ends or the next try is due, if known.'),
});
export type Problem = z.infer<typeof Problem>;
