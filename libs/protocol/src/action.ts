import { z } from 'zod';
import { Phrase } from './session.js';

export const Urgency = z
  .enum(['first', 'now'])
  .describe("It goes before its author's waiting actions, and with `now` into a running turn.");
export type Urgency = z.infer<typeof Urgency>;

/** This is what the core knows of any action. The schema of its kind has the rest. */
export const Action = z.looseObject({
  kind: z.string(),
  localId: z.string().optional().describe('Absent when the target is a host.'),
  worker: z.string().optional(),
  urgency: Urgency.optional(),
});
export type Action = z.infer<typeof Action>;

/** The schema of an action on a session is built from these members. */
export const pinned = {
  localId: z.string().regex(/^[\w.-]{1,128}$/),
  worker: z.string().describe('The process that was shown.'),
};

export const FileChange = z.object({
  path: z.string().describe('Only to be shown: the host works it out again.'),
  effect: z.enum(['edit', 'create', 'delete', 'set-aside', 'bring-back']),
  diff: z.string().describe('With secrets masked.'),
  sameAs: z
    .string()
    .optional()
    .describe("Set instead of the diff, to the first step's file that has the same."),
  hash: z.string().describe('Of the file before and after, under a key that stays on the host.'),
});
export type FileChange = z.infer<typeof FileChange>;

export const Note = Phrase.extend({
  once: z.boolean().optional().describe('It would not be true of each run of a schedule.'),
});
export type Note = z.infer<typeof Note>;

/** A host gives this for an action that it has checked but not done. */
export const Plan = z.object({
  notes: z.array(Note),
  directory: z.string().optional().describe('Where a new session would start, if not as asked.'),
});
export type Plan = z.infer<typeof Plan>;

/**
 * `waiting` means that nothing was done, so the same action may be tried again. `queued` means that
 * the agent has it, and that a recall waits for how it ends.
 */
export const Outcome = z.object({
  state: z.enum(['done', 'failed', 'unknown', 'waiting', 'queued']),
  reason: Phrase,
  turn: z.string().max(1000).optional().describe('The turn that a delivered message began.'),
  output: z
    .string()
    .max(4000)
    .optional()
    .describe("The end of a check's output, or a command's answer."),
});
export type Outcome = z.infer<typeof Outcome>;
