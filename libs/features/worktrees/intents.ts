import { field, gives, intent, optional, PROPOSES } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

const host = optional(field.name('Only on this host.'));

export const listWorktrees = intent({
  about: 'The worktrees that `run` has made, and why any must stay.',
  route: 'GET /api/worktrees',
  role: 'viewer',
  effect: 'read',
  input: { host },
  result: gives.json(schemas, 'Worktrees'),
});

export const proposeWorktreeRemoval = intent({
  about: 'Proposes removing one.',
  route: 'POST /api/worktrees/remove',
  ...PROPOSES,
  input: { host, name: field.text({ max: 4096, like: [/\S/, 'a name, a branch or a path'] }) },
});

export const proposePrune = intent({
  about: 'Proposes removing all that can go, 20 at most.',
  route: 'POST /api/worktrees/prune',
  ...PROPOSES,
  input: { host },
});
