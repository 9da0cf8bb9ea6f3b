import { join } from 'node:path';
import { processes, type ProcessInfo } from '#processes';
import type { SessionListener } from '../../contract/index.js';
import { FolderWatch } from '../../shared/watching/folder-watch.js';
import { WorkerPairing, type WorkerEntry, type Workers } from '../../shared/workers/workers.js';
import { RunLog } from './run-log.js';

/** This finds workers in qodercli's logs. A run that has ended is looked at once, by name only. */
export class LoggedWorkers extends WorkerPairing<WorkerEntry> implements Workers {
  private readonly folder: FolderWatch;
  private readonly noticed = new Set<string>();
  /** These runs have not been seen to end. Each has its process once that is known. */
  private readonly runs = new Map<RunLog, ProcessInfo | undefined>();

  constructor(
    private readonly logs: string,
    private readonly listener: SessionListener,
  ) {
    super(listener.changed);
    this.folder = new FolderWatch(join(logs, 'runs'), (name) => this.notice(name), listener.failed);
  }

  async check(): Promise<void> {
    this.folder.check();
    await this.inspect();
  }

  async recheck(localId: string): Promise<void> {
    // Somebody may have resumed it too lately for the watch to have told.
    if (!this.worker(localId)) for (const name of this.folder.list()) this.notice(name);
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
    this.pair(
      [...this.runs].flatMap(([{ entry }, process]) =>
        entry && process ? { entry, process } : [],
      ),
    );
  }

  private follow(run: RunLog, process: ProcessInfo): void {
    this.runs.set(run, process);
    try {
      run.catchUp();
    } catch (error) {
      this.listener.failed(error);
    }
  }
}
