import type { Feature } from '../../core/core.js';
import { sendAction } from '#features/send';
import { DELIVERED, isInTranscript, send } from './send.js';

export const sendFeature: Feature = ({ actions, inventory, policy, watcher, journal }) => {
  actions.register(sendAction, {
    perform: (action, attempt) => send(action, attempt, { inventory, policy, watcher, journal }),
    recover: (evidence) => (isInTranscript(inventory, evidence) ? DELIVERED : undefined),
  });
};
