import { z } from 'zod';
import { Phrase, pinned, Proposal, Step, Timing } from '#protocol';

export const RetireAction = z.object({
  kind: z.literal('retire'),
  localId: pinned.localId,
  worker: pinned.worker.optional(),
  turn: z.string().optional().describe('The turn that the run began.'),
  isWanted: z.boolean().optional().describe('Somebody is using the session through the hub.'),
});

export const RunFailure = z.object({
  at: z.number().describe('When the run was due.'),
  reasons: z.array(Phrase),
  session: z.string().optional().describe('Set if the cause is the problem of this session.'),
});
export type RunFailure = z.infer<typeof RunFailure>;

export const Schedule = Timing.extend({
  code: z.string().describe('That of the proposal which made it.'),
  author: z.string(),
  state: z.enum(['active', 'paused', 'finished']),
  steps: z
    .array(Step)
    .describe('Done at each time. A new session gets an id and a worktree of its own.'),
  failure: RunFailure.optional().describe('Until a later run goes well, or it is dismissed.'),
});
export type Schedule = z.infer<typeof Schedule>;

export const ScheduleRun = z.object({
  at: z.number().describe('When it was due.'),
  reason: Phrase.optional().describe('Why nothing was done.'),
  proposal: Proposal.optional(),
});
export type ScheduleRun = z.infer<typeof ScheduleRun>;
