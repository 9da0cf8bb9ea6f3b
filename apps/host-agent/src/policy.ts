import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { expandHome, type LiveSettings, type Settings } from '#config';
import type { HostMode } from '#protocol';
import { Refusal } from '#text';

/** What this host allows. It comes from the host's own settings, and the hub has no say. */
export class Policy {
  private applied?: { settings: Settings; excluded: string[] };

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

  excludes(path: string): boolean {
    const settings = this.live.current;
    if (settings.host.exclude.length === 0) return false;
    if (this.applied?.settings !== settings) {
      const excluded = settings.host.exclude.map(expandHome).flatMap(spellings);
      this.applied = { settings, excluded };
    }
    const { excluded } = this.applied;
    return spellings(path).some((form) => excluded.some((folder) => isWithin(form, folder)));
  }
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

function spellings(path: string): string[] {
  return [resolve(path), realPath(resolve(path))];
}

/** Follows links as far as the path exists, since a project may be gone and its transcript not. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path === dirname(path) ? path : join(realPath(dirname(path)), basename(path));
  }
}
