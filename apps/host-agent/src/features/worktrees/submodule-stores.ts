import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { outputOf } from '#processes';
import { git } from './repository.js';

/** A worktree has its own clone of each submodule, which is deleted with it. */
export interface SubmoduleStore {
  readonly name: string;
  /** This is the clone's git folder. */
  readonly folder: string;
  /** The main working tree keeps its clone here, if it has one. */
  readonly twin: string;
}

const MOST_COMMITS = 1000;
/** A partial clone would ask its remote for a commit that it lacks. An older git knows only the second. */
const OFFLINE = ['env', 'GIT_NO_LAZY_FETCH=1', 'GIT_ALLOW_PROTOCOL=none'];

/** `checkedOut` are the submodules' paths within the worktree. One that was emptied still has its clone. */
export async function submoduleStoresOf(
  { root, path }: { root: string; path: string },
  checkedOut: string[],
): Promise<SubmoduleStore[]> {
  const common = resolve(root, await git(root, 'rev-parse', '--git-common-dir'));
  const own = subfolders(join(common, 'worktrees')).find((folder) => {
    const pointer = join(folder, 'gitdir');
    return existsSync(pointer) && dirname(resolve(folder, readFileSync(pointer, 'utf8'))) === path;
  });
  const kept = (own ? gitFoldersIn(join(own, 'modules')) : []).map((folder) => {
    const name = relative(join(own!, 'modules'), folder);
    return { name, folder, twin: join(common, 'modules', name) };
  });
  const inPlace = checkedOut
    .map((name) => ({ name, folder: join(path, name, '.git'), twin: join(root, name, '.git') }))
    .filter(({ folder }) => statSync(folder).isDirectory());
  return [...kept, ...inPlace];
}

/** Tells whether the clone has commits, stashed ones too, that neither its remotes nor its twin have. */
export async function hasOnlyCopy({ folder, twin }: SubmoduleStore): Promise<boolean> {
  // A working tree is named, since the one in its settings may be gone.
  const inStore = ['--git-dir=.', '--work-tree=.'];
  const list = async (store: string, ...args: string[]): Promise<string> =>
    (await outputOf([...OFFLINE, 'git', '-C', store, ...inStore, 'rev-list', ...args])).trimEnd();
  const unpushed = await list(folder, `--max-count=${MOST_COMMITS}`, '--all', '--not', '--remotes');
  if (!unpushed) return false;
  const lacking = list(twin, '--max-count=1', ...unpushed.split('\n'), '--not', '--all');
  return lacking.then(Boolean, () => true);
}

/** A submodule's name may have slashes, and its own submodules are kept within its folder. */
function gitFoldersIn(parent: string): string[] {
  return subfolders(parent).flatMap((folder) =>
    ['HEAD', 'objects'].every((name) => existsSync(join(folder, name)))
      ? [folder, ...gitFoldersIn(join(folder, 'modules'))]
      : gitFoldersIn(folder),
  );
}

function subfolders(parent: string): string[] {
  const entries = existsSync(parent) ? readdirSync(parent, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(parent, name));
}
