import { ALLOW, allowAction, EDITS } from '#features/allow';
import { phrase, Refusal } from '#phrases';
import type { ActionOf } from '#registry/actions';
import { recheckPinned } from '../../core/actions/pinning.js';
import type { Feature } from '../../core/core.js';

/** The hub keeps the rule. This host judges each request again when the hub answers it. */
export const allowFeature: Feature = ({ actions, inventory, policy }) => {
  const assertPossible = async (action: ActionOf<'allow'>): Promise<void> => {
    policy.assertPermits(ALLOW);
    const { adapter } = await recheckPinned(inventory, action);
    if (!adapter.exactRequests?.includes(action.rule === EDITS ? 'edits' : 'command'))
      throw new Refusal('rule-unsupported', { agent: adapter.name });
  };
  actions.register(allowAction, {
    plan: (action) => assertPossible(action).then(() => ({ notes: [] })),
    async perform(action, attempt) {
      await assertPossible(action);
      attempt.begin();
      return { state: 'done', reason: phrase('did-allow') };
    },
  });
};
