import { talkAction } from '#features/talk';
import { phrase } from '#phrases';
import { recheckPinned } from '../../core/actions/pinning.js';
import type { Feature } from '../../core/core.js';

export const talkFeature: Feature = ({ actions, inventory, policy }) => {
  actions.register(talkAction, {
    async perform(action, attempt) {
      policy.assertPermits('talk');
      await recheckPinned(inventory, action);
      attempt.begin();
      return { state: 'done', reason: phrase('talking') };
    },
  });
};
