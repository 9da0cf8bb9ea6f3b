import { join } from 'node:path';
import { readGit, type Repository } from '../../core/git/read-git.js';
import type { Scratch } from '../../core/scratch.js';
import { git } from './repository.js';

/** Only so many of a branch's files are followed through the history, and so many commits tried. */
const MOST = { paths: 200, tries: 5 };

/**
 * Counts the commits whose work would be lost with a worktree's branch. `siblings` are the branches
 * of linked worktrees, which may be removed too.
 */
export async function unmergedCommits(
  { root, commit, siblings }: { root: string; commit?: string; siblings: string[] },
  scratch: Scratch,
): Promise<number> {
  // Pushing a branch does not merge it, so of the remotes only their main branches count.
  const mainlines = ['--glob=refs/remotes/*/HEAD', 'HEAD'];
  const branches = [...siblings.map((branch) => `--exclude=${branch}`), '--branches'];
  const count = Number(
    await git(root, 'rev-list', '--count', commit!, '--not', ...branches, ...mainlines),
  );
  if (count === 0) return 0;

  const usual = ['main', 'master'].filter((name) => !siblings.includes(name));
  // A pattern, unlike a name, may match nothing.
  const ifPresent = usual.map((name) => `--branches=[${name[0]}]${name.slice(1)}`);
  const targets = new Set((await git(root, 'rev-parse', ...mainlines, ...ifPresent)).split('\n'));
  for (const target of targets) {
    const asking = readGit(root, scratch, (repository) => hasWorkOf(repository, target, commit!));
    if (await asking.catch(() => false)) return 0;
  }
  return count;
}

/**
 * After a squash or a rebase, a commit of the target holds all that the branch changed, so that the
 * branch's patch can be taken back out of it. Git's own patch ids would overlook changes of indentation.
 */
async function hasWorkOf({ git: read }: Repository, target: string, tip: string): Promise<boolean> {
  const plain = (...args: string[]): Promise<string> => read('--literal-pathspecs', ...args);
  const base = (await read('merge-base', target, tip)).trim();
  const changed = await read('diff', '--no-renames', '--name-only', '-z', base, tip);
  const paths = changed.split('\0').slice(0, -1).slice(0, MOST.paths);
  if (paths.length === 0) return false;

  const log = ['log', '--reverse', '--first-parent', '-m', '--no-renames', '--name-only', '-z'];
  const history = await plain(...log, '--format=/%H', `${base}..${target}`, '--', ...paths);
  const candidates = candidatesIn(history, paths);
  if (candidates.length === 0) return false;

  const patch = join((await read('rev-parse', '--absolute-git-dir')).trim(), 'branch.patch');
  await read('diff', '--no-renames', '--binary', `--output=${patch}`, base, tip);
  for (const candidate of candidates) {
    await read('read-tree', candidate);
    const applies = await read('apply', '--cached', '--reverse', '--check', patch).then(
      () => true,
      () => false,
    );
    // A patch applies whatever a file's mode is.
    const summary = applies && (await plain('diff', '--summary', candidate, tip, '--', ...paths));
    if (summary !== false && !/^ mode change/m.test(summary)) return true;
  }
  return false;
}

/** A squash touches every path at once, and the end of a rebase is no earlier than when all have been touched. */
function candidatesIn(history: string, paths: string[]): string[] {
  const untouched = new Set(paths);
  const [whole, later]: [string[], string[]] = [[], []];
  for (const entry of `\0${history}`.split('\0/').slice(1)) {
    const [commit, ...touched] = entry.split(/\0\n?/).filter(Boolean);
    for (const path of touched) untouched.delete(path);
    if (touched.length === paths.length) whole.push(commit!);
    if (untouched.size === 0) later.push(commit!);
  }
  return [
    ...new Set([...whole.slice(0, MOST.tries), ...later.slice(0, MOST.tries), ...later.slice(-1)]),
  ];
}
