// Git's own files are read here, since running it for each of thousands of directories would be too slow.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import QuickLRU from 'quick-lru';

export interface WorktreePlace {
  /** This is the same place in the repository's main working tree. */
  readonly projectPath: string;
  /** It is absent when no branch is checked out, or the worktree is gone. */
  readonly branch?: string;
}

/** agentmesh and Claude Code put their worktrees here, which still tells whose one was once it is gone. */
const USUAL_PLACE = /^(.+?)\/(?:\.worktrees|\.claude\/worktrees)\/[^/]+(\/.*)?$/;
const POINTER_BYTES = 64 * 1024;

const known = new QuickLRU<string, WorktreePlace | undefined>({ maxSize: 20_000, maxAge: 10_000 });

/** Gives nothing unless the directory is in a linked worktree, or was in one in a usual place. */
export function worktreePlaceOf(directory: string): WorktreePlace | undefined {
  if (!known.has(directory)) known.set(directory, look(directory));
  return known.get(directory);
}

function look(directory: string): WorktreePlace | undefined {
  const top = workingTreeAround(directory);
  const pointer = top && /^gitdir: (.*)/.exec(smallFile(join(top, '.git')))?.[1];
  const own = pointer && resolve(top, pointer);
  // A submodule has such a pointer too, but shares nothing with another working tree.
  const shared = own && smallFile(join(own, 'commondir')).trim();
  if (!shared) {
    const [, root, beneath = ''] = USUAL_PLACE.exec(directory) ?? [];
    return root && !existsSync(directory) ? { projectPath: root + beneath } : undefined;
  }
  return {
    projectPath: join(mainTreeOf(resolve(own, shared)), relative(top, directory)),
    branch: /^ref: refs\/heads\/(?!\.invalid$)(.+)/m.exec(smallFile(join(own, 'HEAD')))?.[1],
  };
}

/** Returns the top of the working tree that a directory is in. */
export function workingTreeAround(directory: string): string | undefined {
  if (existsSync(join(directory, '.git'))) return directory;
  return directory === dirname(directory) ? undefined : workingTreeAround(dirname(directory));
}

/** A bare repository has no main working tree, so it stands for one, or the folder that it is hidden in does. */
function mainTreeOf(gitFolder: string): string {
  const ofSubmodule = /^\s*worktree = "?(.*?)"?$/m.exec(smallFile(join(gitFolder, 'config')))?.[1];
  if (ofSubmodule) return resolve(gitFolder, ofSubmodule);
  return basename(gitFolder).startsWith('.') ? dirname(gitFolder) : gitFolder;
}

/** Whatever is no readable file of a likely size counts as empty, so that a pipe cannot block the host. */
function smallFile(path: string): string {
  try {
    const stat = statSync(path);
    return stat.isFile() && stat.size <= POINTER_BYTES ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}
