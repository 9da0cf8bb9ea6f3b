import QuickLRU from 'quick-lru';
import { readGit, type Repository } from '../../core/git/read-git.js';
import type { Scratch } from '../../core/scratch.js';
import { git } from './repository.js';

/** Only so many of a branch's files are followed through the history, and so many commits tried. */
const MOST = { paths: 200, tries: 5 };
/** `.gitmodules` could otherwise hide that a submodule was moved to another commit. */
const EVERY_CHANGE = ['--no-renames', '--ignore-submodules=none'];

/** A look through a long history takes seconds, and what it finds of two commits never changes. */
const answers = new QuickLRU<string, boolean>({ maxSize: 1000 });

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
    const pair = `${target} ${commit}`;
    if (!answers.has(pair))
      await readGit(root, scratch, (repository) => hasWorkOf(repository, target, commit!)).then(
        (answer) => answers.set(pair, answer),
        () => {},
      );
    if (answers.get(pair)) return 0;
  }
  return count;
}

/**
 * After a squash or a rebase, a commit of the target holds all that the branch changed. Git's own patch
 * ids would overlook changes of indentation, and a trial merge would touch the repository's objects.
 */
async function hasWorkOf({ git: read }: Repository, target: string, tip: string): Promise<boolean> {
  const compare = (command: string, ...args: string[]): Promise<string> =>
    read('--literal-pathspecs', command, ...EVERY_CHANGE, ...args);
  const differing = async (commit: string): Promise<string[]> =>
    (await compare('diff', '--name-only', '-z', commit, tip)).split('\0').slice(0, -1);
  const base = (await read('merge-base', target, tip)).trim();
  const changed = new Set(await differing(base));
  const paths = [...changed].slice(0, MOST.paths);
  if (paths.length === 0) return false;

  const editsUpTo = async (commit: string, path: string): Promise<string[]> =>
    editsIn(await compare('diff', '--text', '--unified=0', base, commit, '--', path));
  const holdsAll = async (candidate: string): Promise<boolean> => {
    for (const path of (await differing(candidate)).filter((each) => changed.has(each))) {
      const [wanted, made] = await Promise.all([editsUpTo(tip, path), editsUpTo(candidate, path)]);
      const known = new Set(made);
      // Bytes that are no UTF-8 all read alike, in a name too, and so prove nothing.
      const isMade = (edit: string): boolean => known.has(edit) && !edit.includes('\uFFFD');
      if (wanted.length === 0 || !wanted.every(isMade)) return false;
    }
    return true;
  };
  const listing = ['--reverse', '--first-parent', '-m', '--name-only', '-z', '--format=/%H'];
  const history = await compare('log', ...listing, `${base}..${target}`, '--', ...paths);
  for (const candidate of candidatesIn(history, paths)) if (await holdsAll(candidate)) return true;
  return false;
}

/** Each hunk keeps its place in the old file, since the same lines in another place are other work. */
function editsIn(diff: string): string[] {
  const [header, ...hunks] = diff.split(/(?<=\n)@@ /);
  return [
    ...(header!.match(/^(new|deleted) (file )?mode .*/gm) ?? []),
    ...hunks.map((hunk) => hunk.replace(/ [^\n]*/, '')),
  ];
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
