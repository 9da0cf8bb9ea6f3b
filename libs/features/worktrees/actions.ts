import { phrase } from '#phrases';
import { declareAction, LIMITS, unchanged } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const removeWorktreeAction = declareAction(schemas, 'RemoveWorktreeAction', {
  kind: 'remove-worktree',
  target: 'host',
  proposer: 'operator',
  waitsFor: 'nothing',
  startWithinMs: () => LIMITS.urgentStartMs,
  resultWithinMs: LIMITS.resultMs,
  exclusive: true,
  endsWorker: false,
  bringsReply: () => false,
  preview: (_, { label, host, owner }) => ({
    question: [phrase('propose-remove-worktree', { label, host, owner })],
  }),
  report: (_, { code, label }) => ({ subject: phrase('subject-remove-worktree', { code, label }) }),
  audited: unchanged,
  redacted: unchanged,
  completed: unchanged,
  sharing: 'none',
});
