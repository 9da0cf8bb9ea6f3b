import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { processes, type ProcessInfo } from '#processes';
import type { SessionListener, Wait } from '../../contract/index.js';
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
  version: text,
  kind: text,
  entrypoint: text,
  name: text,
  nameSource: text,
  status: text,
  waitingFor: text,
});
export type PidFileEntry = z.infer<typeof PidFileEntry>;

/** For an agent that writes no pid files, agentmesh's hook keeps them here, in the agent's own folder. */
export const PID_FILES_FOLDER = 'agentmesh-workers';

/** A file whose process this host never saw may be that of another host, which shares the home. */
const ABANDONED_MS = 30 * 24 * 3600_000;

/** Each `<pid>.json` in the folder says which session that process runs, and may outlive the process. */
export class PidFiles extends WorkerPairing<PidFileEntry> implements Workers {
  private readonly folder: FolderWatch;
  private readonly entries = new Map<number, PidFileEntry>();
  private readonly running = new Map<number, ProcessInfo>();
  /** This has the start of the process that was found to have written each file. */
  private readonly owners = new Map<number, string>();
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
        if (this.isLeftOver(pid)) rmSync(join(this.folder.path, `${pid}.json`), { force: true });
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
      const unpaired = [...this.entries.keys()].filter((each) => !this.ownerOf(each));
      this.inspect(unpaired).catch((error) => this.listener.failed(error));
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
      this.owners.delete(pid);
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
        const process = this.ownerOf(pid);
        if (process) this.owners.set(pid, process.start);
        return process ? { entry, process } : [];
      }),
    );
  }

  /** Returns the process that wrote the file, and never a later one with its pid. */
  private ownerOf(pid: number): ProcessInfo | undefined {
    const process = this.running.get(pid);
    const { procStart, startedAt = -Infinity } = this.entries.get(pid) ?? {};
    if (!process) return undefined;
    // The clock is the last resort, since it may have been set after the file was written.
    const isOwner =
      isTicks(procStart) && isTicks(process.start)
        ? procStart === process.start
        : this.owners.get(pid) === process.start || process.startedAt <= startedAt + CLOCK_SLACK_MS;
    return isOwner ? process : undefined;
  }

  private isLeftOver(pid: number): boolean {
    const { startedAt = Infinity, updatedAt = startedAt } = this.entries.get(pid) ?? {};
    return (
      !this.running.has(pid) && (this.owners.has(pid) || Date.now() - updatedAt > ABANDONED_MS)
    );
  }
}

export function waitIn(entry?: Pick<PidFileEntry, 'waitingFor' | 'statusUpdatedAt'>): Wait {
  return { reason: entry?.waitingFor, since: entry?.statusUpdatedAt };
}

function pidIn(name: string): number {
  return Number(/^(\d+)\.json$/.exec(name)?.[1]);
}

/** Linux gives a start in clock ticks since the boot. */
function isTicks(start = ''): boolean {
  return /^\d+$/.test(start);
}
