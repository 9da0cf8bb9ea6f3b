import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { realPath } from '#config';
import type { Scratch } from '../scratch.js';
import { readGit, type Repository } from './read-git.js';

export const SUBMODULE_MODE = '160000';

/** This is a working tree, or a submodule of it at some depth. */
export interface Nested extends Repository {
  /** It leads from the outermost root to this one, and is empty or ends in `/`. */
  readonly prefix: string;
  /** These are the paths of its own submodules, checked out or not. */
  readonly submodules: string[];
}

/**
 * Works like `readGit`, and then reads each submodule that is checked out in the same way, so that
 * none of their settings apply either. The outermost working tree's result comes first.
 */
export function readWithSubmodules<Result>(
  cwd: string,
  scratch: Scratch,
  read: (repository: Nested) => Promise<Result>,
  isWanted: (root: string, prefix: string) => boolean = () => true,
): Promise<Result[]> {
  const visit = async (repository: Repository, prefix: string): Promise<Result[]> => {
    const submodules = await submodulesOf(repository);
    const results: Result[] = [await read({ ...repository, prefix, submodules })];
    for (const path of submodules) {
      const [root, beneath] = [join(repository.root, path), `${prefix}${path}/`];
      if (!existsSync(join(root, '.git')) || !isWanted(root, beneath)) continue;
      // A submodule's `core.worktree` could lead anywhere.
      const enter = async (inner: Repository): Promise<Result[]> =>
        inner.root === root ? visit(inner, beneath) : [];
      results.push(...(await readGit(root, scratch, enter)));
    }
    return results;
  };
  return readGit(cwd, scratch, (repository) => visit(repository, ''));
}

/** The commit is asked, since `.gitmodules` lacks a repository that was added like any folder. */
async function submodulesOf({ root, commit, git }: Repository): Promise<string[]> {
  if (!commit) return [];
  const folders = (await git('ls-tree', '-r', '-d', '-z', commit)).split('\0');
  return folders
    .filter((entry) => entry.startsWith(SUBMODULE_MODE))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1))
    .filter((path) => realPath(join(root, path)) === join(root, path));
}
