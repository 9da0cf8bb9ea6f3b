import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { SessionListener } from '../../contract/index.js';
import type { Summary } from '../../shared/jsonl/summary.js';
import type { Store } from '../../shared/sessions/store.js';
import { FolderWatch } from '../../shared/watching/folder-watch.js';
import { summarize } from './summary.js';
import { Tables, type SessionRow } from './tables.js';
import { OpenCodeTranscript } from './transcript.js';

/** A commit can be read a little after its bytes are written, and they come in bursts. */
const SETTLE_MS = 8;
const SLOW_COMMIT_MS = 100;
const PAGE_BYTES = 4096;
const SETUP_MS = 2000;
/** A row's time is taken before its writer has waited for the lock. */
const LATE_COMMIT_MS = 10_000;
/** A turn this old, that nothing has touched, was left by a process that died. */
const ABANDONED_MS = 24 * 3600_000;

/** This follows OpenCode's one SQLite file. Nothing is opened until it exists. */
export class SqliteStore implements Store {
  private readonly folder: FolderWatch;
  private readonly sessions = new Map<string, { summary: Summary; updatedAt: number }>();
  /** A turn's rows change without its session's row changing. */
  private readonly working = new Set<string>();
  private opened?: { tables: Tables; inode: number; version?: number; readAt: number };
  private readonly oneAtATime = pLimit(1);
  private reading = Promise.resolve();
  private isStopped = false;
  private settling?: NodeJS.Timeout;

  constructor(
    private readonly path: string,
    private readonly listener: SessionListener,
  ) {
    const noticed = (name: string): void => {
      if (!name.startsWith(basename(path))) return;
      this.settling ??= setTimeout(() => {
        this.settling = undefined;
        this.queue();
        setTimeout(() => this.queue(), SLOW_COMMIT_MS).unref();
      }, SETTLE_MS).unref();
    };
    this.folder = new FolderWatch(dirname(path), noticed, listener.failed);
  }

  check(): void {
    this.folder.check();
    this.queue();
  }

  caughtUp(): Promise<void> {
    return this.reading;
  }

  get(localId: string): { summary: Summary } | undefined {
    return this.sessions.get(localId);
  }

  recheck(localId: string): void {
    const tables = this.opened?.tables;
    if (!tables) return;
    try {
      const row = tables.session(localId);
      if (row) this.take(tables, row);
      else this.forget(localId);
    } catch (error) {
      this.report(error);
    }
  }

  transcript(localId: string): OpenCodeTranscript | undefined {
    if (!this.opened || !this.sessions.get(localId)?.summary.spokeAt) return undefined;
    return new OpenCodeTranscript(this.opened.tables, localId);
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.settling);
    this.folder.stop();
    this.close();
  }

  private queue(): void {
    // A read that has not begun yet will see this change too.
    if (this.oneAtATime.pendingCount > 0) return;
    this.reading = this.oneAtATime(() => this.readChanges()).catch((error: unknown) =>
      this.report(error),
    );
  }

  private async readChanges(): Promise<void> {
    await this.followFile();
    const { opened } = this;
    const version = opened?.tables.version();
    if (!opened || version === opened.version) return;
    const { tables } = opened;
    if (tables.isBlank()) return;

    const readAt = Date.now();
    const recent = tables.sessionsSince(opened.readAt - LATE_COMMIT_MS);
    for (const localId of this.working) this.recheck(localId);
    await this.takeAll(tables, recent, opened.readAt > 0);
    // A session that was deleted or imported has no recent row to show for it.
    if (!this.isStopped && tables.sessionCount() !== this.sessions.size) {
      const all = tables.sessionsSince(0);
      const present = new Set(all.map(({ id }) => id));
      for (const localId of this.sessions.keys()) if (!present.has(localId)) this.forget(localId);
      await this.takeAll(tables, all, false);
    }
    Object.assign(opened, { version, readAt });
  }

  private async followFile(): Promise<void> {
    const stat = statSync(this.path, { throwIfNoEntry: false });
    const inode = stat?.ino;
    if (this.isStopped || inode === this.opened?.inode) return;
    this.close();
    for (const localId of this.sessions.keys()) this.forget(localId);
    if (!stat || inode === undefined) return;
    // OpenCode needs a new file to itself to set it up, and fails if a reader is in the way.
    if (stat.size <= PAGE_BYTES && Date.now() - stat.birthtimeMs < SETUP_MS) return;
    this.opened = { tables: await Tables.open(this.path), inode, readAt: 0 };
    if (this.isStopped) this.close();
  }

  private async takeAll(tables: Tables, rows: SessionRow[], evenIfSame: boolean): Promise<void> {
    for (const row of rows) {
      if (this.isStopped) return;
      if (!evenIfSame && this.sessions.get(row.id)?.updatedAt === row.updatedAt) continue;
      try {
        this.take(tables, row);
      } catch (error) {
        this.report(error);
      }
      await yieldToEventLoop();
    }
  }

  private take(tables: Tables, row: SessionRow): void {
    const previous = this.sessions.get(row.id)?.summary;
    const summary = tables.snapshot(() => summarize(tables, row, previous));
    this.sessions.set(row.id, { summary, updatedAt: row.updatedAt });
    if (summary.isWorking && Date.now() - row.updatedAt < ABANDONED_MS) this.working.add(row.id);
    else this.working.delete(row.id);
    if (!isDeepStrictEqual(summary, previous)) this.listener.changed(row.id);
  }

  private forget(localId: string): void {
    this.working.delete(localId);
    if (this.sessions.delete(localId)) this.listener.changed(localId);
  }

  private report(cause: unknown): void {
    // OpenCode locks readers out only for a moment, and the next sweep tries again.
    if (String((cause as { code?: unknown }).code).startsWith('SQLITE_BUSY')) return;
    this.listener.failed(new Error(`Cannot read ${this.path}: ${String(cause)}`, { cause }));
  }

  private close(): void {
    this.opened?.tables.close();
    this.opened = undefined;
  }
}
