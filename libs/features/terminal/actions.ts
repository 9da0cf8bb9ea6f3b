import { phrase } from '#phrases';
import { declareAction, LIMITS, unchanged } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

/** A lease lets its author type into the pane for a while. */
export const leaseAction = declareAction(schemas, 'LeaseAction', {
  kind: 'lease',
  target: 'session',
  proposer: 'operator',
  waitsFor: 'nothing',
  startWithinMs: () => LIMITS.urgentStartMs,
  resultWithinMs: LIMITS.resultMs,
  exclusive: true,
  endsWorker: false,
  bringsReply: () => false,
  preview: (_, { label, host, owner }) => ({
    question: [phrase('propose-lease', { label, host, owner })],
  }),
  report: (_, { code, label }) => ({ subject: phrase('subject-lease', { code, label }) }),
  audited: unchanged,
  redacted: unchanged,
  completed: unchanged,
  sharing: 'none',
});
