import { join } from 'node:path';
import { processes, type ProcessInfo } from '#processes';
import type { SessionListener } from '../adapter.js';
import { FolderWatch } from '../folder-watch.js';
import type { Worker } from '../registry.js';
import type { Workers } from '../stored/store.js';
import { RunLog } from './run-log.js';

/** The workers that qodercli's logs give away. A run that has ended is looked at once, by name only. */
export class LoggedWorkers implements Workers {
  private readonly folder: FolderWatch;
  private readonly noticed = new Set<string>();
  /** Those not yet seen to have ended, each with its process once that is known. */
  private readonly runs = new Map<RunLog, ProcessInfo | undefined>();
  private workers = new Map<string, Worker>();
  private contested = new Set<string>();

  constructor(
    private readonly logs: string,
    private readonly listener: SessionListener,
  ) {
    this.folder = new FolderWatch(join(logs, 'runs'), (name) => this.notice(name), listener.failed);
  }

  worker(localId: string): Worker | undefined {
    return this.workers.get(localId);
  }

  isContested(localId: string): boolean {
    return this.contested.has(localId);
  }

  async check(): Promise<void> {
    this.folder.check();
    await this.inspect();
  }

  async recheck(localId: string): Promise<void> {
    // Somebody may have resumed it too lately for the watch to have told.
    if (!this.workers.has(localId)) for (const name of this.folder.list()) this.notice(name);
    await this.inspect();
  }

  stop(): void {
    this.folder.stop();
  }

  private notice(name: string): void {
    if (this.noticed.has(name)) return;
    this.noticed.add(name);
    const run = RunLog.named(this.logs, name);
    if (run) this.runs.set(run, undefined);
  }

  private async inspect(): Promise<void> {
    const runs = [...this.runs.keys()];
    if (runs.length === 0) return;
    const found = await processes.inspect([...new Set(runs.map(({ pid }) => pid))]);
    for (const run of runs) {
      const [known, process] = [this.runs.get(run), found.get(run.pid)];
      // Once known, a process is told by its start, which no change of the clock can move.
      if (process && (known ? known.start === process.start : run.isOf(process)))
        this.follow(run, process);
      else this.runs.delete(run);
    }
    this.pair();
  }

  private follow(run: RunLog, process: ProcessInfo): void {
    this.runs.set(run, process);
    try {
      run.catchUp();
    } catch (error) {
      this.listener.failed(error);
    }
  }

  private pair(): void {
    const [former, wereContested] = [this.workers, this.contested];
    this.workers = new Map();
    this.contested = new Set();
    for (const [{ entry }, process] of this.runs) {
      if (!entry || !process) continue;
      const rival = this.workers.get(entry.sessionId);
      if (rival) this.contested.add(entry.sessionId);
      if (!rival || entry.startedAt! < rival.entry.startedAt!)
        this.workers.set(entry.sessionId, { entry, process });
    }
    for (const localId of new Set([...former.keys(), ...this.workers.keys()]))
      if (
        former.get(localId)?.entry !== this.workers.get(localId)?.entry ||
        wereContested.has(localId) !== this.contested.has(localId)
      )
        this.listener.changed(localId);
  }
}
