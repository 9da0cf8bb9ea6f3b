import type { Feature } from '../../core/core.js';
import { answerAction } from '#features/requests';
import { answer } from './answer.js';

export const requestsFeature: Feature = ({ actions, inventory, watcher }) => {
  actions.register(answerAction, {
    perform: (action, attempt) => answer(action, attempt, { inventory, watcher }),
  });
};
