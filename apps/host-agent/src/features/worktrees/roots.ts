import { readState, writeState, type Home } from '#config';

/** The repositories are listed on disk, since a worktree can outlast every session that was in it. */
export function knownRoots(home: Home): string[] {
  return readState<string[]>(home.host('worktrees.json')) ?? [];
}

export function rememberRoot(home: Home, root: string): Promise<void> {
  return writeState(home.host('worktrees.json'), [...new Set([...knownRoots(home), root])]);
}
