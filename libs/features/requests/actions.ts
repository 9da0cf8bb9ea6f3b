import { phrase } from '#phrases';
import { declareAction, URGENT, VERBATIM } from '#protocol';
import { snippet } from '#text';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const answerAction = declareAction(schemas, 'AnswerAction', {
  kind: 'answer',
  target: 'session',
  proposer: 'operator',
  ...URGENT,
  endsWorker: false,
  bringsReply: ({ response }) => response.kind !== 'deny' || !!response.reason,
  preview: (_, { label, owner }) => ({
    question: [phrase('propose-answer', { label, owner })],
    keepsNotes: true,
  }),
  report: ({ about: { code, text, effect } }, { label }) => ({
    subject: phrase('subject-answer', { code, label, about: snippet(text, 60) }),
    effect,
  }),
  ...VERBATIM,
});
