import { phrase } from '#phrases';
import { declareAction, LIMITS, unchanged } from '#protocol';
import { snippet } from '#text';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const answerAction = declareAction(schemas, 'AnswerAction', {
  kind: 'answer',
  target: 'session',
  proposer: 'operator',
  waitsFor: 'nothing',
  startWithinMs: () => LIMITS.urgentStartMs,
  resultWithinMs: LIMITS.resultMs,
  exclusive: true,
  endsWorker: false,
  bringsReply: ({ response }) => response.kind !== 'deny' || !!response.reason,
  preview: (_, { label, host, owner }) => ({
    question: [phrase('propose-answer', { label, host, owner })],
    keepsNotes: true,
  }),
  report: ({ about: { code, text, effect } }, { label }) => ({
    subject: phrase('subject-answer', { code, label, about: snippet(text, 60) }),
    effect,
  }),
  audited: unchanged,
  redacted: unchanged,
  completed: unchanged,
  sharing: 'none',
});
