import { phrase } from '#phrases';
import { declareAction, VERBATIM, WHEN_IDLE } from '#protocol';
import { snippet } from '#text';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const sendAction = declareAction(schemas, 'SendAction', {
  kind: 'send',
  target: 'session',
  proposer: 'operator',
  ...WHEN_IDLE,
  endsWorker: false,
  bringsReply: () => true,
  preview: ({ text }, { label, owner, after }) => ({
    question: [
      after === undefined ? phrase('propose-send', { label, owner }) : phrase('propose-then-send'),
    ],
    text,
  }),
  report: ({ text }, { code, label }) => ({
    subject: phrase('subject-send', { code, label, text: snippet(text, 40) }),
  }),
  ...VERBATIM,
  // A message can quote the host, as the offer of a fix does. Its start is enough to know it by.
  redacted: (action) => ({ ...action, text: snippet(action.text, 40) }),
  completed: (action, { worker }) => ({ ...action, worker: action.worker ?? worker }),
});
