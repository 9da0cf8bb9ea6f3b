import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { outputOf } from '#processes';
import type { Nested } from '../../core/git/submodules.js';

/** Git would delete these with a clean worktree, though no commit has it. A directory ends in `/`. */
export interface Leftovers {
  readonly buildOutput: string[];
  readonly others: string[];
}

type TreeLeftovers = Leftovers & Pick<Nested, 'prefix' | 'submodules'>;

/** This folder is beside the worktrees, so that moving is a rename. No branch's name starts with a dot. */
const SET_ASIDE_FOLDER = '.set-aside';
const BUILT_FOLDER =
  /(^|\/)(node_modules|dist|build|target|coverage|__pycache__|\.(next|nuxt|svelte-kit|turbo|parcel-cache|gradle|tox|venv|(pytest|mypy|ruff)_cache)|[^/]+\.egg-info)\/$/;
const BUILT_FILE = /\.(pyc|o|class|tsbuildinfo|eslintcache|DS_Store)$/;

/** Takes what `leftoversIn` gave for a worktree and for each submodule that is checked out in it. */
export function allLeftovers(worktree: string, trees: TreeLeftovers[]): Leftovers {
  const read = new Set(trees.map(({ prefix }) => prefix));
  // A new worktree has an empty folder for each submodule, and git is blind to whatever is put there.
  const unseen = trees
    .flatMap(({ prefix, submodules }) => submodules.map((path) => `${prefix}${path}/`))
    .filter((folder) => !read.has(folder) && existsSync(join(worktree, folder)))
    .flatMap((folder) => readdirSync(join(worktree, folder)).map((name) => folder + name));
  return {
    buildOutput: trees.flatMap(({ buildOutput }) => buildOutput),
    others: [...trees.flatMap(({ others }) => others), ...unseen.sort()],
  };
}

export async function leftoversIn({
  root,
  prefix,
  submodules,
  git,
}: Nested): Promise<TreeLeftovers> {
  const marked = async (mark: RegExp, ...args: string[]): Promise<string[]> =>
    (await git(...args, '-z')).split('\0').flatMap((entry) => mark.exec(entry)?.[1] ?? []);
  const ignored = await marked(
    /^!! (.*)/s,
    'status',
    '--porcelain',
    '--ignored',
    '--ignore-submodules=dirty',
  );
  // Git does not look for changes in a file that is marked skip-worktree or assume-unchanged.
  const unwatched = await marked(/^[Sa-z] (.*)/s, 'ls-files', '-v');
  const buildOutput: string[] = [];
  const others = unwatched.filter((path) => existsSync(join(root, path)));
  for (const path of ignored) ((await isBuilt(root, path)) ? buildOutput : others).push(path);
  const fromTheTop = (path: string): string => prefix + path;
  return {
    prefix,
    submodules,
    buildOutput: buildOutput.map(fromTheTop),
    others: others.sort().map(fromTheTop),
  };
}

/** Names a new folder for what is kept of this worktree. Its name may have been used before. */
export function setAsideFolderFor(worktree: string): string {
  const folder = join(dirname(worktree), SET_ASIDE_FOLDER, basename(worktree));
  let number = 1;
  while (existsSync(join(folder, String(number)))) number++;
  return join(folder, String(number));
}

/** Moves these paths for good if `work` succeeds, and otherwise moves them back. */
export async function setAside(
  paths: string[],
  { from, to }: { from: string; to: string },
  work: () => Promise<unknown>,
): Promise<void> {
  const moved: string[] = [];
  try {
    for (const path of paths) {
      move(path, from, to);
      moved.push(path);
    }
    await work();
  } catch (error) {
    for (const path of moved) move(path, to, from);
    throw error;
  }
}

function move(path: string, from: string, to: string): void {
  const name = path.replace(/\/$/, '');
  mkdirSync(dirname(join(to, name)), { recursive: true });
  renameSync(join(from, name), join(to, name));
}

/** No build makes a repository or a `.env`, so a folder that has one holds somebody's work. */
async function isBuilt(root: string, path: string): Promise<boolean> {
  if (!BUILT_FOLDER.test(path)) return BUILT_FILE.test(path);
  const folder = join(root, path);
  if (readdirSync(folder).some((name) => name.startsWith('.env'))) return false;
  return outputOf(['find', folder, '-name', '.git', '-print', '-prune']).then(
    (repositories) => repositories === '',
    () => false,
  );
}
