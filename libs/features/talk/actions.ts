import { phrase } from '#phrases';
import { declareAction, URGENT, VERBATIM } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

/** The host only agrees to it, and each message is then a `send` of its own. */
export const talkAction = declareAction(schemas, 'TalkAction', {
  kind: 'talk',
  target: 'session',
  proposer: 'operator',
  ...URGENT,
  exclusive: false,
  endsWorker: false,
  bringsReply: () => false,
  preview: (_, { label, owner }) => ({
    question: [phrase('propose-talk', { label, owner })],
  }),
  report: (_, { code, label }) => ({ subject: phrase('subject-talk', { code, label }) }),
  ...VERBATIM,
  // A conversation's key holds the IM's ids of the chat and the person.
  completed: (action) => ({ ...action, conversation: undefined }),
});
