import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { expandHome, workspacesOf, type LiveSettings, type Settings } from '#config';
import type { HostMode } from '#protocol';
import { Refusal } from '#text';

/** What this host allows. It comes from the host's own settings, and the hub has no say. */
export class Policy {
  private applied?: { settings: Settings['host']; excluded: string[] };

  constructor(private readonly live: LiveSettings) {}

  /** A new object whenever the policy may have changed. */
  get settings(): Settings['host'] {
    return this.live.current.host;
  }

  get mode(): HostMode {
    return this.settings.mode;
  }

  assertWritable(): void {
    if (this.mode === 'read-only') throw new Refusal('host-read-only');
  }

  get workspaces(): Record<string, string> {
    const named = Object.entries(workspacesOf(this.settings));
    return Object.fromEntries(named.map(([name, folder]) => [name, resolve(expandHome(folder))]));
  }

  /** Each excluded directory, both as it is written and with its links followed. */
  get excluded(): string[] {
    const { settings } = this;
    if (this.applied?.settings !== settings) {
      this.applied = {
        settings,
        excluded: [...new Set(settings.exclude.map(expandHome).flatMap(spellings))],
      };
    }
    return this.applied.excluded;
  }

  excludes(path: string): boolean {
    const { excluded } = this;
    return (
      excluded.length > 0 &&
      spellings(path).some((form) => excluded.some((folder) => isWithin(form, folder)))
    );
  }

  /** Gives the directory's real path, so that a link inside a workspace cannot lead out of it. */
  assertRunnable(directory: string, withSessions: string[]): string {
    const real = realPath(resolve(directory));
    const isAllowed =
      Object.values(this.workspaces).some((folder) => isWithin(real, realPath(folder))) ||
      [...new Set(withSessions)].some((folder) => realPath(folder) === real);
    if (!isAllowed || this.excludes(directory))
      throw new Refusal('directory-not-allowed', { path: directory });
    return real;
  }
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

function spellings(path: string): string[] {
  return [resolve(path), realPath(resolve(path))];
}

/** Follows links as far as the path exists, since a project may be gone and its transcript not. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path === dirname(path) ? path : join(realPath(dirname(path)), basename(path));
  }
}
