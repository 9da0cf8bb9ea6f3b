import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '#phrases';
import { outputOf } from '#processes';

/** This folder is in the main working tree, so that the host's policy and the agent's trust carry over. */
export const WORKTREES_FOLDER = '.worktrees';

export interface Checkout {
  readonly path: string;
  readonly commit?: string;
  readonly branch?: string;
  readonly isLocked: boolean;
}

/** Use this for what reads only references, and for confirmed changes, where the owner's hooks and filters are wanted. */
export async function git(cwd: string, ...args: string[]): Promise<string> {
  return (await outputOf(['git', '-C', cwd, ...args])).trimEnd();
}

/** The main working tree comes first. */
export async function checkoutsOf(directory: string): Promise<[Checkout, ...Checkout[]]> {
  const listing = await git(directory, 'worktree', 'list', '--porcelain').catch(() => {
    throw new Refusal('not-a-repository', { path: directory });
  });
  return listing.split('\n\n').map((entry): Checkout => {
    const field = (name: string): string | undefined =>
      new RegExp(`^${name}(.*)$`, 'm').exec(entry)?.[1];
    return {
      path: field('worktree ')!,
      commit: field('HEAD '),
      branch: field('branch refs/heads/'),
      isLocked: field('locked') !== undefined,
    };
  }) as [Checkout];
}

/** Git names its own folder as the main working tree where that is kept apart, as a submodule's is. */
export async function mainTreeOf(directory: string): Promise<string> {
  const [{ path, commit }] = await checkoutsOf(directory);
  const isBare = commit === undefined;
  if (isBare || existsSync(join(path, '.git'))) return path;
  const topOf = (folder: string): Promise<string> => git(folder, 'rev-parse', '--show-toplevel');
  return topOf(path).catch(() => topOf(directory));
}
