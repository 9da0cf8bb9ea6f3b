import { phrase } from '#phrases';
import { declareAction, LIMITS, VERBATIM } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

/** No host lets a check run for longer. */
const LONGEST_CHECK_MS = 3_600_000;

/** Once the turn has ended, the host runs the command that its own settings have under this name. */
export const checkAction = declareAction(schemas, 'CheckAction', {
  kind: 'check',
  target: 'session',
  proposer: 'operator',
  waitsFor: 'idle-session',
  startWithinMs: (waitMs) => waitMs + LIMITS.longestTurnMs,
  resultWithinMs: LIMITS.resultMs + LONGEST_CHECK_MS,
  // A check uses no keyboard, and must not hold up an interrupt for as long as it runs.
  exclusive: false,
  endsWorker: false,
  bringsReply: () => false,
  preview: ({ name }) => ({ question: [phrase('propose-check', { name })] }),
  report: ({ name }, { code, label }) => ({
    subject: phrase('subject-check', { code, label, name }),
  }),
  ...VERBATIM,
});
