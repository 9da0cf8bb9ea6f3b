import { z } from 'zod';
import { ExtensionAction } from './extensions.js';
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
});
export type Outcome = z.infer<typeof Outcome>;
