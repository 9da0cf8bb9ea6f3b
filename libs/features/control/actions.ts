import { phrase } from '#phrases';
import { declareAction, URGENT, VERBATIM } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const interruptAction = declareAction(schemas, 'InterruptAction', {
  kind: 'interrupt',
  target: 'session',
  proposer: 'operator',
  ...URGENT,
  endsWorker: false,
  bringsReply: () => false,
  preview: (_, { label, owner }) => ({
    question: [phrase('propose-interrupt', { label, owner })],
  }),
  report: (_, { code, label }) => ({ subject: phrase('subject-interrupt', { code, label }) }),
  ...VERBATIM,
});

export const exitAction = declareAction(schemas, 'ExitAction', {
  kind: 'exit',
  target: 'session',
  proposer: 'operator',
  ...URGENT,
  endsWorker: true,
  bringsReply: () => false,
  preview: (_, { label, owner }) => ({
    question: [phrase('propose-exit', { label, owner })],
  }),
  report: (_, { code, label }) => ({ subject: phrase('subject-exit', { code, label }) }),
  ...VERBATIM,
});

export const takeoverAction = declareAction(schemas, 'TakeoverAction', {
  kind: 'takeover',
  target: 'session',
  proposer: 'operator',
  ...URGENT,
  endsWorker: true,
  bringsReply: () => false,
  preview: ({ worker }, { label, owner }) => ({
    question: [phrase(worker ? 'propose-takeover' : 'propose-resume', { label, owner })],
  }),
  report: (_, { code, label }) => ({ subject: phrase('subject-takeover', { code, label }) }),
  ...VERBATIM,
});
