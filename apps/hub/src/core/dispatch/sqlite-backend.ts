import { EventEmitter, once } from 'node:events';
import type { BackendFactory, IQueueBackend, JobJson, MinimalJob } from 'bullmq';
import type { Database } from '#sqlite';

/** `JobQueue` relies on only this part of BullMQ's backend interface. */
type Supported = Pick<
  IQueueBackend,
  | 'waitUntilReady'
  | 'close'
  | 'closing'
  | 'qualifiedName'
  | 'keys'
  | 'toKey'
  | 'minimumBlockTimeout'
  | 'addJob'
  | 'remove'
  | 'moveToActive'
  | 'moveToCompleted'
  | 'moveToFailed'
  | 'extendLocks'
  | 'moveStalledJobsToWait'
  | 'waitForJob'
  | 'disconnectBlocking'
  | 'reconnectBlocking'
>;

/** It runs BullMQ on the hub's own SQLite file, for one process. A finished job is always removed. */
export function sqliteBackend(database: Database, lockMs: number): BackendFactory {
  const arrivals = new Arrivals();
  return (queue) =>
    new SqliteBackend(database, queue, lockMs, arrivals) as Supported as IQueueBackend;
}

/** It tells the worker's backend when the queue's backend has added a job. */
class Arrivals extends EventEmitter<{ job: [] }> {}

class SqliteBackend extends EventEmitter implements Supported {
  readonly keys = {};
  readonly minimumBlockTimeout = 0.001;
  closing: Promise<void> | undefined;

  constructor(
    private readonly database: Database,
    readonly qualifiedName: string,
    private readonly lockMs: number,
    private readonly arrivals: Arrivals,
  ) {
    super();
  }

  toKey(type: string): string {
    return `${this.qualifiedName}:${type}`;
  }

  async addJob(job: JobJson, id: string): Promise<string> {
    this.database.run(
      'INSERT OR IGNORE INTO jobs (queue, id, job, due_at) VALUES (?, ?, ?, ?)',
      this.qualifiedName,
      id,
      JSON.stringify(job),
      Math.round(job.timestamp + (job.opts.delay ?? 0)),
    );
    this.arrivals.emit('job');
    return id;
  }

  async remove(id: string): Promise<number> {
    const sql = 'DELETE FROM jobs WHERE queue = ? AND id = ? AND locked_until IS NULL';
    return this.database.run(sql, this.qualifiedName, id);
  }

  async moveToActive(): Promise<unknown[]> {
    const next = this.next();
    if (!next || next.due_at > Date.now()) return [undefined, undefined, 0, next?.due_at ?? 0];
    this.lock(next.id, this.lockMs);
    return [JSON.parse(next.job), next.id, 0, 0];
  }

  async moveToCompleted(
    job: Pick<MinimalJob, 'id'>,
  ): Promise<{ result: void; finishedOn: number }> {
    this.database.run('DELETE FROM jobs WHERE queue = ? AND id = ?', this.qualifiedName, job.id);
    return { result: undefined, finishedOn: Date.now() };
  }

  moveToFailed(job: Pick<MinimalJob, 'id'>): Promise<{ result: void; finishedOn: number }> {
    return this.moveToCompleted(job);
  }

  /** It gives the ids whose lock could not be extended. */
  async extendLocks(ids: string[], _tokens: string[], durationMs: number): Promise<string[]> {
    return this.database.transaction(() => ids.filter((id) => !this.lock(id, durationMs)));
  }

  async moveStalledJobsToWait(): Promise<string[]> {
    const stalled = this.database.all<{ id: string }>(
      'UPDATE jobs SET locked_until = NULL WHERE queue = ? AND locked_until < ? RETURNING id',
      this.qualifiedName,
      Date.now(),
    );
    if (stalled.length > 0) this.arrivals.emit('job');
    return stalled.map(({ id }) => id);
  }

  /** It gives nothing either way: the worker then asks `moveToActive`, which knows what is due. */
  async waitForJob(timeoutSeconds: number): Promise<null> {
    const waitMs = Math.min(timeoutSeconds * 1000, (this.next()?.due_at ?? Infinity) - Date.now());
    if (waitMs <= 0) return null;
    const timer = setTimeout(() => this.arrivals.emit('job'), waitMs);
    await once(this.arrivals, 'job');
    clearTimeout(timer);
    return null;
  }

  async disconnectBlocking(): Promise<void> {
    this.arrivals.emit('job');
  }

  close(): Promise<void> {
    return (this.closing ??= this.disconnectBlocking());
  }

  // There is no connection to wait for or to restore.
  async waitUntilReady(): Promise<void> {}
  async reconnectBlocking(): Promise<void> {}

  private next(): { id: string; job: string; due_at: number } | undefined {
    return this.database.get(
      `SELECT id, job, due_at FROM jobs WHERE queue = ? AND locked_until IS NULL
       ORDER BY due_at, seq LIMIT 1`,
      this.qualifiedName,
    );
  }

  private lock(id: string, durationMs: number): boolean {
    const sql = 'UPDATE jobs SET locked_until = ? WHERE queue = ? AND id = ?';
    return this.database.run(sql, Date.now() + durationMs, this.qualifiedName, id) > 0;
  }
}
