import { z } from 'zod';
import { Phrase, Proposal, Step, Timing } from '#protocol';

export const Schedule = Timing.extend({
  code: z.string().describe('That of the proposal which made it.'),
  author: z.string(),
  state: z.enum(['active', 'paused', 'finished']),
  steps: z
    .array(Step)
    .describe('Done at each time. A new session gets an id and a worktree of its own.'),
});
export type Schedule = z.infer<typeof Schedule>;

export const ScheduleRun = z.object({
  at: z.number().describe('When it was due.'),
  reason: Phrase.optional().describe('Why nothing was done.'),
  proposal: Proposal.optional(),
});
export type ScheduleRun = z.infer<typeof ScheduleRun>;
