import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { FolderWatch } from './folder-watch.js';

/** Reports the path of each file that lies exactly `depth` folders beneath one. */
export class TreeWatch {
  private readonly folder: FolderWatch;
  private readonly branches = new Map<string, TreeWatch>();

  constructor(
    path: string,
    private readonly depth: number,
    private readonly changed: (path: string) => void,
    private readonly failed: (error: unknown) => void,
  ) {
    const notice = (name: string): void =>
      depth === 0 ? changed(join(path, name)) : this.checkBranch(name);
    this.folder = new FolderWatch(path, notice, failed);
  }

  check(): void {
    this.folder.check();
    for (const [name, branch] of this.branches) {
      if (!branch.folder.isWatching || branch.depth > 0) this.checkBranch(name);
    }
  }

  stop(): void {
    this.folder.stop();
    for (const branch of this.branches.values()) branch.stop();
  }

  private checkBranch(name: string): void {
    const path = join(this.folder.path, name);
    const branch =
      this.branches.get(name) ?? new TreeWatch(path, this.depth - 1, this.changed, this.failed);
    branch.check();
    if (existsSync(path)) {
      this.branches.set(name, branch);
    } else {
      branch.stop();
      this.branches.delete(name);
    }
  }
}
