import { phrase } from '#phrases';
import { declareAction, LIMITS, VERBATIM } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const runAction = declareAction(schemas, 'RunAction', {
  kind: 'run',
  target: 'new-session',
  proposer: 'operator',
  waitsFor: 'host',
  startWithinMs: (waitMs) => waitMs,
  resultWithinMs: LIMITS.resultMs,
  exclusive: true,
  endsWorker: false,
  bringsReply: () => false,
  preview: ({ agent, cwd, name, model, worktree }, { host, owner }) => ({
    question: [
      phrase('propose-run', { agent, cwd, host, owner }),
      ...(name ? [phrase('with-name', { name })] : []),
      ...(model ? [phrase('with-model', { model })] : []),
      ...(worktree ? [phrase('with-worktree', { worktree })] : []),
    ],
  }),
  report: (_, { code, label }) => ({ subject: phrase('subject-run', { code, label }) }),
  ...VERBATIM,
});
