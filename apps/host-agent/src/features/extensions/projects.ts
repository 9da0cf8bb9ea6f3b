import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { expandHome } from '#config';
import { folderName } from '#features/extensions';
import { Refusal } from '#phrases';
import { fold } from '#protocol';
import type { Policy } from '../../core/policy/policy.js';
import type { Inventory } from '../../core/sessions/inventory.js';
import { workingTreeAround, worktreePlaceOf } from '../../core/sessions/linked-worktrees.js';

/** Lists the workspaces and the sessions' directories, with the root of the repository that each is in. */
export function knownProjects(inventory: Inventory, policy: Policy): string[] {
  const directories = new Set(inventory.all().map(({ session }) => session.cwd));
  const folders = new Set([
    ...Object.values(policy.workspaces),
    ...[...directories].map((cwd) => worktreePlaceOf(cwd)?.projectPath ?? cwd),
  ]);
  const existing = [...folders].filter((folder) => folder.startsWith('/') && existsSync(folder));
  const projects = new Set([
    ...existing,
    ...existing.flatMap((each) => workingTreeAround(each) ?? []),
  ]);
  // In the home, a project's files would be the global ones.
  return [...projects].filter((each) => each !== homedir() && !policy.excludes(each)).sort();
}

/** Finds a project by its path, the name of its folder or that of its workspace. Only a known one can be meant. */
export function projectNamed(given: string, known: string[], { workspaces }: Policy): string {
  const path = Object.hasOwn(workspaces, given)
    ? workspaces[given]!
    : expandHome(given).replace(/(?<=.)\/$/, '');
  if (known.includes(path)) return path;
  const named = known.filter((each) => fold(folderName(each)) === fold(given));
  if (named.length > 1)
    throw new Refusal('extension-which-project', { projects: named.join(', ') });
  if (!named[0]) throw new Refusal('extension-project-unknown', { project: given });
  return named[0];
}
