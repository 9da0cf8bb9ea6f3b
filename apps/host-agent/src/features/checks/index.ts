import type { Feature } from '../../core/core.js';
import { checkAction, findCheckCall } from '#features/checks';
import { Checks } from './checks.js';

export const checksFeature: Feature = ({ link, actions, inventory, policy, origins }) => {
  const checks = new Checks(inventory, policy, origins);
  link.serve(findCheckCall, ({ cwd, name }) => void checks.find(cwd, name));
  actions.register(checkAction, { perform: (action, attempt) => checks.run(action, attempt) });
  return { stop: () => checks.stop() };
};
