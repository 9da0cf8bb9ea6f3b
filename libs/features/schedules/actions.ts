import { phrase } from '#phrases';
import { declareAction, LIMITS, VERBATIM } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

/** This is the last step of a scheduled run. It ends the agent, unless anybody may still need it. */
export const retireAction = declareAction(schemas, 'RetireAction', {
  kind: 'retire',
  target: 'session',
  proposer: 'operator',
  waitsFor: 'idle-session',
  startWithinMs: (waitMs) => waitMs + LIMITS.longestTurnMs,
  resultWithinMs: LIMITS.resultMs,
  exclusive: true,
  // It waits for the whole turn, and a worker that dies during that is still news.
  endsWorker: false,
  bringsReply: () => false,
  preview: () => ({ question: [phrase('propose-retire')] }),
  report: (_, { code, label }) => ({ subject: phrase('subject-exit', { code, label }) }),
  ...VERBATIM,
  completed: (action, { worker, turn, isWanted }) => ({
    ...action,
    worker,
    turn,
    isWanted: isWanted?.(),
  }),
});
