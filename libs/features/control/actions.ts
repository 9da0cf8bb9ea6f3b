import { phrase } from '#phrases';
import { declareAction, LIMITS, unchanged } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const interruptAction = declareAction(schemas, 'InterruptAction', {
  kind: 'interrupt',
  target: 'session',
  proposer: 'operator',
  waitsFor: 'nothing',
  startWithinMs: () => LIMITS.urgentStartMs,
  resultWithinMs: LIMITS.resultMs,
  exclusive: true,
  endsWorker: false,
  bringsReply: () => false,
  preview: (_, { label, host, owner }) => ({
    question: [phrase('propose-interrupt', { label, host, owner })],
  }),
  report: (_, { code, label }) => ({ subject: phrase('subject-interrupt', { code, label }) }),
  audited: unchanged,
  redacted: unchanged,
  completed: unchanged,
  sharing: 'none',
});

export const exitAction = declareAction(schemas, 'ExitAction', {
  kind: 'exit',
  target: 'session',
  proposer: 'operator',
  waitsFor: 'nothing',
  startWithinMs: () => LIMITS.urgentStartMs,
  resultWithinMs: LIMITS.resultMs,
  exclusive: true,
  endsWorker: true,
  bringsReply: () => false,
  preview: (_, { label, host, owner }) => ({
    question: [phrase('propose-exit', { label, host, owner })],
  }),
  report: (_, { code, label }) => ({ subject: phrase('subject-exit', { code, label }) }),
  audited: unchanged,
  redacted: unchanged,
  completed: unchanged,
  sharing: 'none',
});

export const takeoverAction = declareAction(schemas, 'TakeoverAction', {
  kind: 'takeover',
  target: 'session',
  proposer: 'operator',
  waitsFor: 'nothing',
  startWithinMs: () => LIMITS.urgentStartMs,
  resultWithinMs: LIMITS.resultMs,
  exclusive: true,
  endsWorker: true,
  bringsReply: () => false,
  preview: ({ worker }, { label, host, owner }) => ({
    question: [phrase(worker ? 'propose-takeover' : 'propose-resume', { label, host, owner })],
  }),
  report: (_, { code, label }) => ({ subject: phrase('subject-takeover', { code, label }) }),
  audited: unchanged,
  redacted: unchanged,
  completed: unchanged,
  sharing: 'none',
});
