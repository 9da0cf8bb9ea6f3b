import { phrase } from '#phrases';
import { declareAction, URGENT, VERBATIM } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

/** A lease lets its author type into the pane for a while. */
export const leaseAction = declareAction(schemas, 'LeaseAction', {
  kind: 'lease',
  target: 'session',
  proposer: 'operator',
  ...URGENT,
  endsWorker: false,
  bringsReply: () => false,
  preview: (_, { label, owner }) => ({
    question: [phrase('propose-lease', { label, owner })],
  }),
  report: (_, { code, label }) => ({ subject: phrase('subject-lease', { code, label }) }),
  ...VERBATIM,
});
