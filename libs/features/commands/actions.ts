import { phrase } from '#phrases';
import { declareAction, WHEN_IDLE, VERBATIM } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const commandAction = declareAction(schemas, 'CommandAction', {
  kind: 'command',
  target: 'session',
  proposer: 'operator',
  ...WHEN_IDLE,
  endsWorker: false,
  bringsReply: (_, { turn }) => !!turn,
  preview: ({ name, args }, { label, owner }) => ({
    question: [phrase('propose-command', { label, owner })],
    text: `/${name} ${args}`.trim(),
  }),
  report: ({ name }, { code, label }) => ({
    subject: phrase('subject-command', { code, label, name }),
  }),
  ...VERBATIM,
  completed: (action, { worker }) => ({ ...action, worker: action.worker ?? worker }),
});
