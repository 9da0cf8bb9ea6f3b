import type { Feature } from '../../core/core.js';
import { sendAction } from '#features/send';
import { recoveredOutcome } from './queued.js';
import { send } from './send.js';

export const sendFeature: Feature = (core) => {
  const { actions, inventory } = core;
  actions.register(sendAction, {
    perform: (action, attempt) => send(action, attempt, core),
    recover: (evidence) => recoveredOutcome(inventory, evidence),
  });
};
