import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import pLimit from 'p-limit';
import { processes, workerId, type Program } from '#processes';
import type { SessionListener } from '../../contract/index.js';
import { FolderWatch } from '../../shared/watching/folder-watch.js';
import type { Worker, Workers } from '../../shared/workers/workers.js';

const COMMAND = /^\S*codex( |$)/;

/** Whichever process runs a thread holds that thread's lock file open. */
export class ThreadLocks implements Workers {
  private readonly folder: FolderWatch;
  private holders = new Map<string, Program>();
  private scanned = '';
  private isStale = true;
  private readonly oneAtATime = pLimit(1);

  constructor(
    path: string,
    private readonly listener: SessionListener,
  ) {
    const changed = (): void => {
      if (!this.isStale) setImmediate(() => void this.check().catch(listener.failed));
      this.isStale = true;
    };
    this.folder = new FolderWatch(path, changed, listener.failed);
  }

  worker(localId: string): Worker | undefined {
    const process = this.holders.get(localId);
    // The daemon's own directory says nothing of a thread's.
    return (
      process && {
        process,
        entry: { sessionId: localId, cwd: (process.terminal && process.cwd) || '' },
      }
    );
  }

  get held(): string[] {
    return [...this.holders.keys()];
  }

  /** True when a server holds it: the daemon, or an editor's own. */
  isServed(localId: string): boolean {
    const holder = this.holders.get(localId);
    return !!holder && !holder.terminal && holder.command.includes(' app-server');
  }

  /** Returns all the threads of the process that holds this one. */
  heldWith(localId: string): string[] {
    const pid = this.holders.get(localId)?.pid;
    return [...this.holders].filter(([, holder]) => holder.pid === pid).map(([id]) => id);
  }

  check(): Promise<void> {
    this.folder.check();
    return this.oneAtATime(() => this.scan());
  }

  recheck(): Promise<void> {
    this.isStale = true;
    return this.check();
  }

  stop(): void {
    this.folder.stop();
  }

  private async scan(): Promise<void> {
    const running = existsSync(this.folder.path) ? await processes.matching(COMMAND) : [];
    const state = running.map((each) => `${workerId(each)} ${each.foreground}`).join();
    if (!this.isStale && state === this.scanned) return;
    [this.scanned, this.isStale] = [state, false];

    const former = this.holders;
    const holders: typeof former = new Map();
    const folder = running.length > 0 && realpathSync(this.folder.path);
    const open = await processes.openFiles(running.map(({ pid }) => pid));
    for (const each of running) {
      for (const path of open.get(each.pid) ?? []) {
        const localId = dirname(path) === folder && /^([\w-]+)\.lock$/.exec(basename(path))?.[1];
        // A child has its parent's files and command line until it starts a program of its own.
        if (localId && !open.get(each.parent)?.includes(path)) holders.set(localId, each);
      }
    }
    this.holders = holders;
    const pidsOf = (ids: string[]): (number | undefined)[] =>
      ids.flatMap((id) => [former.get(id)?.pid, holders.get(id)?.pid]);
    const ids = [...new Set([...former.keys(), ...holders.keys()])];
    // A thread that comes or goes also changes what can be done to the others in its process.
    const affected = new Set(
      pidsOf(ids.filter((id) => former.get(id)?.pid !== holders.get(id)?.pid)),
    );
    for (const id of ids)
      if (pidsOf([id]).some((pid) => pid && affected.has(pid))) this.listener.changed(id);
  }
}
