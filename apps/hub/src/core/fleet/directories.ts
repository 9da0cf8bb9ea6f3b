import { posix } from 'node:path';
import { Refusal } from '#phrases';
import { fold, projectName } from '#protocol';
import type { HostEntry } from './host-entry.js';

const NAMES_SHOWN = 12;

export function isPath(word: string): boolean {
  return /^(\/|~\/|~$)/.test(word);
}

/** On a host, a name stands for a workspace, or else for the directories of sessions' projects and worktrees. */
export function directoriesNamed({ report, sessions }: HostEntry, name: string): string[] {
  const isNamed = (other: string): boolean => fold(other) === fold(name);
  const workspace = Object.entries(report.workspaces ?? {}).find(([each]) => isNamed(each));
  if (workspace) return [workspace[1]];
  const directories = [...sessions.values()].flatMap(({ project, projectPath, cwd }) => {
    if (isNamed(project)) return projectPath ?? cwd;
    return projectPath && isNamed(projectName(cwd)) ? cwd : [];
  });
  return [...new Set(directories)];
}

/** Takes a path, or a name with or without a path beneath it. The host decides if it is allowed. */
export function resolveDirectory(entry: HostEntry, reference: string): string {
  if (isPath(reference))
    return posix.resolve(reference.replace(/^~/, () => entry.report.home ?? ''));
  const [name = '', ...beneath] = reference.split('/');
  const [found, ...others] = directoriesNamed(entry, name);
  if (!found) throw unknownDirectory(entry);
  if (others.length > 0)
    throw new Refusal('directory-ambiguous', { name, paths: [found, ...others].join(', ') });
  return posix.resolve(found, ...beneath);
}

/** A host has a directory if it has reported it: as a workspace or within one, or as a session's. */
export function hasDirectory(entry: HostEntry, reference: string): boolean {
  if (!isPath(reference)) return directoriesNamed(entry, reference.split('/')[0]!).length > 0;
  const path = resolveDirectory(entry, reference);
  return (
    Object.values(entry.report.workspaces ?? {}).some((root) =>
      `${path}/`.startsWith(`${root}/`),
    ) ||
    [...entry.sessions.values()].some(({ cwd, projectPath }) => [cwd, projectPath].includes(path))
  );
}

export function unknownDirectory({ name, report, sessions }: HostEntry): Refusal {
  const recent = [...sessions.values()]
    .sort((a, b) => b.updatedAt - a.updatedAt)
    .map(({ project }) => project);
  const names = [...new Set([...Object.keys(report.workspaces ?? {}), ...recent])].slice(
    0,
    NAMES_SHOWN,
  );
  return names.length > 0
    ? new Refusal('directory-unknown', { host: name, names: names.join(', ') })
    : new Refusal('no-directories', { host: name });
}
