import type { Feature } from '../../core/core.js';
import { removeWorktreeAction, worktreesCall } from '#features/worktrees';
import { Worktrees } from './worktrees.js';

export const worktreesFeature: Feature = ({ link, actions, home, inventory, policy, scratch }) => {
  const worktrees = new Worktrees(inventory, policy, scratch, home);
  link.serve(worktreesCall, () => worktrees.list());
  actions.register(removeWorktreeAction, {
    plan: (action) => worktrees.plan(action),
    perform: (action, attempt) => worktrees.remove(action, attempt),
  });
};
