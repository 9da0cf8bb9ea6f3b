import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { relative } from 'node:path';
import type { ChangedFile, Changes, ChangesQuery } from '#features/changes';
import { Refusal } from '#phrases';
import type { Core } from '../../core/core.js';
import { readWithSubmodules, type Nested } from '../../core/git/submodules.js';
import { changedFiles, inspect } from './changed-files.js';
import { diffOfNew, Diffs } from './diffs.js';

const MAX_FILES = 1000;

/**
 * Says how the working tree around a directory, with its submodules, differs from its last commit,
 * less what is excluded.
 */
export async function changesIn(
  cwd: string,
  { diff, file }: ChangesQuery,
  { home, policy, scratch }: Pick<Core, 'home' | 'policy' | 'scratch'>,
): Promise<Changes> {
  if (!existsSync(cwd)) throw new Refusal('directory-missing', { path: cwd });
  const hidden = [...policy.exclusions.folders, realpathSync(home.root)];
  const diffs = diff || file !== undefined ? new Diffs() : undefined;
  let room = MAX_FILES;

  const read = async ({ root, prefix, branch, commit, git }: Nested): Promise<Changes> => {
    if (policy.excludes(root)) throw new Refusal('not-a-repository', { path: cwd });
    if (pathWithin(root, realpathSync(homedir())) !== undefined)
      throw new Refusal('repository-is-home');
    const base = commit ?? (await git('hash-object', '-t', 'tree', '--stdin')).trim();
    const leftOut = hidden.flatMap((folder) => pathWithin(root, folder) ?? []);
    const all = (await changedFiles(git, base, leftOut)).filter(
      ({ path }) => file === undefined || prefix + path === file,
    );
    const files = all.slice(0, room);
    room -= files.length;

    const toDiff: ChangedFile[] = [];
    for (const each of files) {
      const text = await inspect(root, each);
      if (!diffs?.reserve(each)) continue;
      if (text === undefined) toDiff.push(each);
      else each.diff = diffOfNew(text, each.added);
    }
    await diffs?.add(git, base, toDiff);
    const fromTheTop = files.map(({ path, from, ...rest }) => ({
      path: prefix + path,
      from: from && prefix + from,
      ...rest,
    }));
    return { root, branch, commit, files: fromTheTop, unlisted: all.length - files.length };
  };
  const isWanted = (root: string, prefix: string): boolean =>
    !policy.excludes(root) && (file?.startsWith(prefix) ?? true);

  const parts = await readWithSubmodules(cwd, scratch, read, isWanted);
  const files = parts.flatMap((part) => part.files);
  if (file !== undefined && files.length === 0) throw new Refusal('file-unchanged', { path: file });
  return { ...parts[0]!, files, unlisted: parts.reduce((sum, part) => sum + part.unlisted, 0) };
}

function pathWithin(root: string, folder: string): string | undefined {
  const path = relative(root, folder);
  return /^\.\.(\/|$)/.test(path) ? undefined : path;
}
