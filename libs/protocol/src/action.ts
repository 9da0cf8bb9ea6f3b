import { z } from 'zod';
import { Phrase } from './session.js';

/** What a host may be told to do. It accepts nothing else. */
export const Action = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('send'),
    localId: z.string(),
    worker: z.string(),
    text: z.string().describe('Exactly what is typed.'),
  }),
]);
export type Action = z.infer<typeof Action>;
export type ActionOf<Kind extends Action['kind']> = Extract<Action, { kind: Kind }>;

/** `waiting` means that nothing was done, so the same action may be tried again. */
export const Outcome = z.object({
  state: z.enum(['done', 'failed', 'unknown', 'waiting']),
  reason: Phrase,
});
export type Outcome = z.infer<typeof Outcome>;
