import { existsSync, readdirSync, statSync, watch, type FSWatcher } from 'node:fs';
import { basename, dirname } from 'node:path';

/**
 * Reports each name in one folder when it appears, changes or goes. The folder need not exist yet.
 * It is one watch for the folder, not one for each file, so thousands of files cost nothing.
 */
export class FolderWatch {
  /** The watch is on the folder, or on its nearest ancestor until the folder is made. */
  private watched?: { path: string; inode: number; watcher: FSWatcher };
  private readonly names = new Set<string>();

  constructor(
    readonly path: string,
    private readonly changed: (name: string) => void,
    private readonly failed: (error: unknown) => void,
  ) {}

  /** False when the folder is missing or the system has no watches left. */
  get isWatching(): boolean {
    return this.watched?.path === this.path;
  }

  /** Starts watching, if the folder is new or was replaced, and then reports every name. */
  check(): void {
    try {
      let path = this.path;
      while (!existsSync(path)) path = dirname(path);
      const stat = statSync(path);
      if (this.watched?.path === path && this.watched.inode === stat.ino) return;
      this.attach(path, stat.ino);
      if (path !== this.path && existsSync(this.path)) return this.check();

      const present = path === this.path && stat.isDirectory() ? readdirSync(path) : [];
      const all = new Set([...this.names, ...present]);
      this.names.clear();
      for (const name of present) this.names.add(name);
      for (const name of all) this.changed(name);
    } catch (error) {
      this.failed(error);
    }
  }

  list(): string[] {
    return existsSync(this.path) ? readdirSync(this.path) : [];
  }

  stop(): void {
    this.watched?.watcher.close();
    this.watched = undefined;
  }

  private attach(path: string, inode: number): void {
    this.stop();
    try {
      const watcher = watch(path, (_event, name) => this.notice(path, name));
      this.watched = { path, inode, watcher: watcher.on('error', () => this.stop()) };
    } catch (error) {
      // Each `check` then lists the folder again, which is slower but misses nothing.
      this.failed(error);
    }
  }

  private notice(path: string, name: string | null): void {
    // The folder's own name means that it was removed, and its inode may be used again.
    if (name === null || name === basename(path)) this.stop();
    if (name === null || !this.isWatching) return this.check();
    this.names.add(name);
    this.changed(name);
  }
}
