import { z } from 'zod';
import { Message } from './message.js';
import { Proposal, Step } from './proposal.js';
import { Timing } from './schedule.js';
import { Phrase } from './session.js';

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

export const Preset = z.object({
  name: z.string(),
  author: z.string(),
  workspace: z.string(),
  prompt: z.string().optional(),
  agent: z.string().optional(),
  model: z.string().optional(),
  check: z.string().optional(),
});
export type Preset = z.infer<typeof Preset>;

export const LocalWorktree = z.object({
  name: z.string(),
  path: z.string(),
  branch: z.string().optional(),
  kept: Phrase.optional().describe('Why it cannot be removed.'),
});
export type LocalWorktree = z.infer<typeof LocalWorktree>;

export const Worktrees = z.object({
  worktrees: z.array(LocalWorktree.extend({ host: z.string() })),
  failures: z.array(Phrase).describe('One for each host that could not be asked.'),
});
export type Worktrees = z.infer<typeof Worktrees>;

export const TurnEnding = z.object({
  state: z.enum(['working', 'finished', 'failed', 'died', 'no-answer']),
  message: Message.optional().describe('The answer, or the error.'),
});
export type TurnEnding = z.infer<typeof TurnEnding>;
