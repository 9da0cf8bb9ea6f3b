import type { Feature } from '../../core/core.js';
import { runAction } from '#features/run';
import { planRun, run } from './run.js';

export const runFeature: Feature = ({ actions, home, inventory, policy, origins, launcher }) => {
  const services = { home, inventory, policy, origins, launcher };
  actions.register(runAction, {
    plan: (action) => planRun(action, services),
    perform: (action, attempt) => run(action, attempt, services),
  });
};
