import { phrase } from '#phrases';
import { declareAction, URGENT, VERBATIM } from '#protocol';
import { lasting } from './terms.js';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

/** The host agrees that a rule may approve one worker's requests for a while. */
export const allowAction = declareAction(schemas, 'AllowAction', {
  kind: 'allow',
  target: 'session',
  proposer: 'operator',
  ...URGENT,
  endsWorker: false,
  bringsReply: () => false,
  preview: ({ rule }, { label, owner }) => ({
    question: [phrase('propose-allow', { label, owner })],
    text: rule,
    keepsNotes: true,
  }),
  report: ({ rule, minutes }, { code, label }) => ({
    subject: phrase('subject-allow', { code, label, rule }),
    effect: lasting(minutes),
  }),
  ...VERBATIM,
});
