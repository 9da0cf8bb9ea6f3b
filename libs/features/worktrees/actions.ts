import { phrase } from '#phrases';
import { declareAction, URGENT, VERBATIM } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const removeWorktreeAction = declareAction(schemas, 'RemoveWorktreeAction', {
  kind: 'remove-worktree',
  target: 'host',
  proposer: 'operator',
  ...URGENT,
  endsWorker: false,
  bringsReply: () => false,
  preview: (_, { label, host, owner }) => ({
    question: [phrase('propose-remove-worktree', { label, host, owner })],
  }),
  report: (_, { code, label }) => ({ subject: phrase('subject-remove-worktree', { code, label }) }),
  ...VERBATIM,
});
