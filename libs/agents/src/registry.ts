import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { processes, type ProcessInfo } from '#processes';
import type { SessionListener } from './adapter.js';
import { FolderWatch } from './folder-watch.js';

const text = z.string().optional().catch(undefined);
const time = z.number().optional().catch(undefined);

const RegistryEntry = z.object({
  sessionId: z.string().regex(/^[\w.-]{1,128}$/),
  cwd: z.string(),
  procStart: text,
  startedAt: time,
  /** When the process took up this session, as it does again after `/clear` or `/resume`. */
  sessionSince: time,
  updatedAt: time,
  statusUpdatedAt: time,
  kind: text,
  entrypoint: text,
  name: text,
  status: text,
  waitingFor: text,
});
export type RegistryEntry = z.infer<typeof RegistryEntry>;

export interface Worker {
  readonly entry: RegistryEntry;
  readonly process: ProcessInfo;
}

/** A process's start time is known only to about a second. */
const CLOCK_SLACK_MS = 2000;

/** In an agent's own folder, where agentmesh's hook keeps the registry that the agent lacks. */
export const NOTES_FOLDER = 'agentmesh-workers';

/** A folder of `<pid>.json`: which process runs which session. A file may outlive its process. */
export class Registry {
  private readonly folder: FolderWatch;
  private readonly entries = new Map<number, RegistryEntry>();
  private readonly running = new Map<number, ProcessInfo>();
  private workers = new Map<string, Worker>();
  private readonly contested = new Set<string>();
  private checkingNew?: NodeJS.Immediate;

  constructor(
    path: string,
    private readonly listener: SessionListener,
    /** Turns a file's content into the members of an entry. */
    private readonly translate = (content: unknown): unknown => content,
  ) {
    this.folder = new FolderWatch(path, (name) => this.noteChange(name), listener.failed);
  }

  worker(localId: string): Worker | undefined {
    return this.workers.get(localId);
  }

  isContested(localId: string): boolean {
    return this.contested.has(localId);
  }

  async check(): Promise<void> {
    this.folder.check();
    const pids = [...this.entries.keys()];
    await this.inspect(pids);
    // Nothing else clears away the files that are ours.
    if (this.folder.path.endsWith(NOTES_FOLDER))
      for (const pid of pids)
        if (!this.running.has(pid)) rmSync(join(this.folder.path, `${pid}.json`), { force: true });
  }

  async recheck(localId: string): Promise<void> {
    const reread = async (pids: number[]): Promise<void> => {
      await this.inspect(pids);
      for (const pid of pids) this.read(pid);
      this.pair();
    };
    const pid = this.workers.get(localId)?.process.pid;
    if (pid) await reread([pid]);
    // Whether anybody has just resumed a session is known only from all the files.
    if (!this.workers.has(localId))
      await reread(this.folder.list().flatMap((name) => pidIn(name) || []));
  }

  stop(): void {
    clearImmediate(this.checkingNew);
    this.folder.stop();
  }

  private noteChange(name: string): void {
    const pid = pidIn(name);
    if (!pid) return;
    this.read(pid);
    this.checkingNew ??= setImmediate(() => {
      this.checkingNew = undefined;
      const unpaired = [...this.entries].filter(
        ([id, entry]) => !isOwner(entry, this.running.get(id)),
      );
      this.inspect(unpaired.map(([id]) => id)).catch((error) => this.listener.failed(error));
    });
  }

  private read(pid: number): void {
    try {
      const content = readFileSync(join(this.folder.path, `${pid}.json`), 'utf8');
      const entry = RegistryEntry.parse(this.translate(JSON.parse(content)));
      const former = this.entries.get(pid);
      // Older versions of Claude Code do not say, so it counts from when the change is seen.
      entry.sessionSince ??=
        former?.sessionId === entry.sessionId ? former.sessionSince : former && entry.updatedAt;
      if (!isDeepStrictEqual(entry, former)) this.entries.set(pid, entry);
    } catch (error) {
      // The file is rewritten in place, so after any other error the last good entry stands.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') return;
      this.entries.delete(pid);
      this.running.delete(pid);
    }
  }

  private async inspect(pids: number[]): Promise<void> {
    const found = await processes.inspect(pids);
    for (const pid of pids) {
      const process = found.get(pid);
      if (process) this.running.set(pid, process);
      else this.running.delete(pid);
    }
    this.pair();
  }

  private pair(): void {
    const former = this.workers;
    this.workers = new Map();
    this.contested.clear();
    for (const [pid, entry] of this.entries) {
      const process = this.running.get(pid);
      if (!process || !isOwner(entry, process)) continue;
      // Nothing stops a second process from resuming a live session; the first keeps it here.
      const rival = this.workers.get(entry.sessionId)?.entry;
      if (rival) this.contested.add(entry.sessionId);
      if (rival && (rival.startedAt ?? 0) <= (entry.startedAt ?? 0)) continue;
      this.workers.set(entry.sessionId, { entry, process });
    }
    for (const localId of new Set([...former.keys(), ...this.workers.keys()])) {
      const entry = this.workers.get(localId)?.entry;
      if (former.get(localId)?.entry !== entry) this.listener.changed(localId);
    }
  }
}

function pidIn(name: string): number {
  return Number(/^(\d+)\.json$/.exec(name)?.[1]);
}

/** Whether this is the process that wrote the entry, and not a later one with its pid. */
function isOwner({ procStart, startedAt }: RegistryEntry, process?: ProcessInfo): boolean {
  if (!process) return false;
  const isTicks = (start?: string): boolean => /^\d+$/.test(start ?? '');
  if (isTicks(procStart) && isTicks(process.start)) return procStart === process.start;
  return startedAt !== undefined && process.startedAt <= startedAt + CLOCK_SLACK_MS;
}
