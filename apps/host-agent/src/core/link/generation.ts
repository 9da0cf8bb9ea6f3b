import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import pLimit from 'p-limit';
import { readState, writeState, type Home } from '#config';
import { log } from '../log.js';

/** Keeps a count that this host raises together with its hub, so that a copy of its files falls behind. */
export class Generation {
  current = 0;
  private readonly path: string;
  private readonly serially = pLimit(1);

  constructor(home: Home) {
    this.path = home.host('generation.json');
    try {
      this.current = readState<{ generation: number }>(this.path)?.generation ?? 0;
    } catch {
      log.warn(`${this.path} cannot be read, so the hub may take this host for a copy.`);
    }
  }

  /** The count is on disk before the hub hears of it, or a crash would make this host look like a copy. */
  keep(generation: number): Promise<void> {
    return this.serially(async () => {
      if (generation <= this.current) return;
      await writeState(this.path, { generation });
      // The file is replaced by a rename, which a power cut can undo until its folder is synced.
      const folder = await open(dirname(this.path));
      // Some file systems cannot sync a folder, and that must not stop every action.
      await folder.sync().catch(() => {});
      await folder.close();
      this.current = generation;
    });
  }
}
