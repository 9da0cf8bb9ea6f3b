import { phrase } from '#phrases';
import { declareAction, VERBATIM, WHEN_IDLE } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const switchAction = declareAction(schemas, 'SwitchAction', {
  kind: 'switch',
  target: 'session',
  proposer: 'operator',
  ...WHEN_IDLE,
  endsWorker: false,
  bringsReply: () => false,
  preview: ({ setting, name }, { label, owner }) => ({
    question: [phrase(`propose-${setting}`, { label, owner, name })],
  }),
  report: ({ setting, name }, { code, label }) => ({
    subject: phrase(`subject-${setting}`, { code, label, name }),
  }),
  ...VERBATIM,
});
