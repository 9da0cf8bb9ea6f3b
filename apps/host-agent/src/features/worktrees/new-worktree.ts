import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin } from '#config';
import { phrase, Refusal } from '#phrases';
import { succeeds } from '#processes';
import { folderOfBranch, type Phrase } from '#protocol';
import type { Core } from '../../core/core.js';
import { git, mainTreeOf, WORKTREES_FOLDER } from './repository.js';
import { rememberRoot } from './roots.js';

export interface NewWorktree {
  /** The session starts here, at the same place in the worktree as was asked for in the repository. */
  readonly cwd: string;
  readonly note: Phrase;
  readonly create: () => Promise<void>;
}

/** Refuses whatever would make it fail, and changes nothing until `create`. */
export async function planWorktree(
  directory: string,
  name: string,
  { home, policy }: Pick<Core, 'home' | 'policy'>,
): Promise<NewWorktree> {
  const root = await mainTreeOf(directory);
  if (policy.exclusions.folders.some((each) => isWithin(each, root)))
    throw new Refusal('worktree-would-expose', { path: root });
  const exists = (revision: string): Promise<boolean> =>
    succeeds(['git', '-C', directory, 'rev-parse', '--verify', revision]);
  const folder = join(root, WORKTREES_FOLDER);
  const path = join(folder, folderOfBranch(name));
  const branches = (
    await git(directory, 'for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads')
  ).split('\n');
  // A branch cannot also be the folder of another.
  if (existsSync(path) || branches.some((each) => isWithin(each, name) || isWithin(name, each)))
    throw new Refusal('worktree-taken', { path: root, name });
  const beneath = await git(directory, 'rev-parse', '--show-prefix');
  if (!(await exists(`HEAD:${beneath}`))) throw new Refusal('no-commit', { path: directory });

  const cwd = join(path, beneath).replace(/\/$/, '');
  return {
    cwd,
    note: phrase('worktree-place', {
      path: cwd,
      base: await git(directory, 'rev-parse', '--abbrev-ref', 'HEAD'),
    }),
    async create() {
      await rememberRoot(home, root);
      mkdirSync(folder, { recursive: true });
      if (!existsSync(join(folder, '.gitignore'))) writeFileSync(join(folder, '.gitignore'), '*\n');
      await git(directory, 'worktree', 'add', '-b', name, path, 'HEAD');
    },
  };
}
