import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { processes, type ProcessInfo } from '#processes';
import type { SessionListener } from '../../contract/index.js';
import { FolderWatch } from '../watching/folder-watch.js';
import { CLOCK_SLACK_MS, WorkerPairing, type Workers } from './workers.js';

const text = z.string().optional().catch(undefined);
const time = z.number().optional().catch(undefined);

const PidFileEntry = z.object({
  sessionId: z.string().regex(/^[\w.-]{1,128}$/),
  cwd: z.string(),
  procStart: text,
  startedAt: time,
  /** The process took up this session at this time, as it does again after `/clear` or `/resume`. */
  sessionSince: time,
  updatedAt: time,
  statusUpdatedAt: time,
  kind: text,
  entrypoint: text,
  name: text,
  status: text,
  waitingFor: text,
});
export type PidFileEntry = z.infer<typeof PidFileEntry>;

/** For an agent that writes no pid files, agentmesh's hook keeps them here, in the agent's own folder. */
export const PID_FILES_FOLDER = 'agentmesh-workers';

/** Each `<pid>.json` in the folder says which session that process runs, and may outlive the process. */
export class PidFiles extends WorkerPairing<PidFileEntry> implements Workers {
  private readonly folder: FolderWatch;
  private readonly entries = new Map<number, PidFileEntry>();
  private readonly running = new Map<number, ProcessInfo>();
  private checkingNew?: NodeJS.Immediate;

  constructor(
    path: string,
    private readonly listener: SessionListener,
    /** Turns a file's content into the members of an entry. */
    private readonly translate = (content: unknown): unknown => content,
  ) {
    super(listener.changed);
    this.folder = new FolderWatch(path, (name) => this.noteChange(name), listener.failed);
  }

  async check(): Promise<void> {
    this.folder.check();
    const pids = [...this.entries.keys()];
    await this.inspect(pids);
    // Nothing else clears away the files that are ours.
    if (this.folder.path.endsWith(PID_FILES_FOLDER))
      for (const pid of pids)
        if (!this.running.has(pid)) rmSync(join(this.folder.path, `${pid}.json`), { force: true });
  }

  async recheck(localId: string): Promise<void> {
    const reread = async (pids: number[]): Promise<void> => {
      await this.inspect(pids);
      for (const pid of pids) this.read(pid);
      this.pairOwners();
    };
    const pid = this.worker(localId)?.process.pid;
    if (pid) await reread([pid]);
    // Whether anybody has just resumed a session is known only from all the files.
    if (!this.worker(localId))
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
      const entry = PidFileEntry.parse(this.translate(JSON.parse(content)));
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
    this.pairOwners();
  }

  private pairOwners(): void {
    this.pair(
      [...this.entries].flatMap(([pid, entry]) => {
        const process = this.running.get(pid);
        return process && isOwner(entry, process) ? { entry, process } : [];
      }),
    );
  }
}

function pidIn(name: string): number {
  return Number(/^(\d+)\.json$/.exec(name)?.[1]);
}

/** Tells whether this is the process that wrote the entry, and not a later one with its pid. */
function isOwner({ procStart, startedAt }: PidFileEntry, process?: ProcessInfo): boolean {
  if (!process) return false;
  const isTicks = (start?: string): boolean => /^\d+$/.test(start ?? '');
  if (isTicks(procStart) && isTicks(process.start)) return procStart === process.start;
  return startedAt !== undefined && process.startedAt <= startedAt + CLOCK_SLACK_MS;
}
