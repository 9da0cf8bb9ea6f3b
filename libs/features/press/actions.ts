import { phrase } from '#phrases';
import { declareAction, URGENT, VERBATIM } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const pressAction = declareAction(schemas, 'PressAction', {
  kind: 'press',
  target: 'session',
  proposer: 'operator',
  ...URGENT,
  endsWorker: false,
  bringsReply: () => false,
  preview: ({ keys, screen }, { label, owner }) => ({
    question: [phrase('propose-press', { label, owner, keys: keys.join(' ') })],
    text: screen,
  }),
  report: ({ keys }, { code, label }) => ({
    subject: phrase('subject-press', { code, label, keys: keys.join(' ') }),
  }),
  ...VERBATIM,
  // The hash is of the screen before masking, so a masked password could be guessed against it.
  audited: (action) => ({ ...action, hash: undefined }),
  redacted: (action) => ({ ...action, screen: '', hash: '' }),
});
