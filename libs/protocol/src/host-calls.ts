import { z } from 'zod';
import { Action, Outcome, Plan } from './action.js';
import { hostCall } from './host-call.js';
import { MessagePage, MessageSlice, PageQuery } from './message.js';

export const pageCall = hostCall(
  'transcript.page',
  PageQuery.extend({ localId: z.string() }),
  MessagePage,
);

export const sliceCall = hostCall(
  'transcript.slice',
  z.object({
    localId: z.string(),
    message: z.string(),
    subagent: z.string().optional(),
    from: z.int().min(0),
    chars: z.int().min(1),
  }),
  MessageSlice,
);

/** The host keeps this count on its disk, and gives it when it next connects. */
export const keepGenerationCall = hostCall(
  'generation.keep',
  z.object({ generation: z.int() }),
  z.null(),
);

/** `startBy` and `madeAt` are given in the host's own time, since the two clocks may differ. */
export const clockCall = hostCall('clock', z.object({}), z.number());

/** The host checks an action without doing it, which may take a login shell. */
export const planCall = hostCall('action.plan', z.object({ action: Action }), Plan, 15_000);

export const performCall = hostCall(
  'action.perform',
  z.object({
    id: z.string(),
    action: Action,
    startBy: z.number().optional(),
    grant: z.string().optional().describe('The kind of grant that it is done under.'),
  }),
  Outcome,
);

/** The hub asks what became of an action whose result was lost. This never starts it. */
export const recallCall = hostCall(
  'action.recall',
  z.object({
    id: z.string(),
    madeAt: z.number(),
    /** The hub knows that the agent has queued it, so the answer may wait for its end. */
    isQueued: z.boolean().optional(),
  }),
  Outcome,
);
