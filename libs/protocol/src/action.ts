import { z } from 'zod';
import { ExtensionAction } from './extensions.js';
import { BRANCH_NAME } from './ids.js';
import { Response } from './request.js';
import { Phrase } from './session.js';

const localId = z.string().regex(/^[\w.-]{1,128}$/);
const worker = z.string().describe('The process that was shown.');
const turn = z.string().optional().describe('The turn that was shown.');

/** What a host may be told to do. It accepts nothing else. */
export const Action = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('send'),
    localId,
    worker: worker
      .optional()
      .describe('Absent in a proposal whose earlier step starts the worker.'),
    text: z.string().describe('Exactly what is typed.'),
    directory: z
      .string()
      .optional()
      .describe("Where each `@path` was shown to be, if not in the session's `cwd`."),
  }),
  z.object({ kind: z.literal('interrupt'), localId, worker, turn }),
  z.object({ kind: z.literal('exit'), localId, worker, turn }),
  z.object({
    kind: z.literal('takeover'),
    localId,
    worker: worker.optional().describe('Absent for a session that has ended.'),
    turn,
    force: z.boolean(),
  }),
  z.object({
    kind: z.literal('run'),
    localId,
    agent: z.string(),
    cwd: z.string().startsWith('/'),
    name: z.string().optional(),
    model: z.string().optional(),
    worktree: z
      .string()
      .regex(BRANCH_NAME)
      .optional()
      .describe('A new branch, to work on in a worktree of its own.'),
  }),
  /** Once the turn has ended, runs the command that the host's own settings have under this name. */
  z.object({ kind: z.literal('check'), localId, name: z.string() }),
  z.object({
    kind: z.literal('remove-worktree'),
    localId: z.literal('worktrees'),
    path: z.string(),
    shown: z
      .array(Phrase)
      .optional()
      .describe('What the host said that it would delete and keep. It does just that, or nothing.'),
  }),
  /** Lets its author type into the pane for a while. */
  z.object({
    kind: z.literal('lease'),
    localId,
    worker,
    lease: z.string(),
    minutes: z.number().positive().max(60),
  }),
  z.object({ kind: z.literal('answer'), localId, worker, request: z.string(), response: Response }),
  ExtensionAction,
]);
export type Action = z.infer<typeof Action>;
export type ActionOf<Kind extends Action['kind']> = Extract<Action, { kind: Kind }>;

/** `waiting` means that nothing was done, so the same action may be tried again. */
export const Outcome = z.object({
  state: z.enum(['done', 'failed', 'unknown', 'waiting']),
  reason: Phrase,
  turn: z.string().max(1000).optional().describe('The turn that a delivered message began.'),
  output: z.string().max(4000).optional().describe("The end of a check's output."),
});
export type Outcome = z.infer<typeof Outcome>;
