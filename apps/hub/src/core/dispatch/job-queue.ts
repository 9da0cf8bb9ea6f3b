import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { Queue, Worker, type BackendFactory, type ConnectionOptions } from 'bullmq';
import type { Health } from '#protocol';
import type { Database } from '#sqlite';
import { hubIdentity } from '../store/hub.repository.js';
import { connectRedis, type RedisConnection } from './redis-connection.js';
import { sqliteBackend } from './sqlite-backend.js';

export interface JobQueueOptions<Data> {
  name: string;
  database: Database;
  /** Without it, jobs are kept in the database. */
  redisUrl?: string;
  /** A job that was running at a crash runs again, so this must be safe to repeat. */
  work: (data: Data) => Promise<void>;
  failed: (error: unknown) => void;
  /** A crashed process keeps its jobs for this long. */
  lockMs?: number;
}

/** Jobs only wait on hosts, and none may hold up another. */
const CONCURRENCY = 10_000;
const RETRY_MS = 1000;
const TRIAL_MS = 5000;
const NOT_KEPT = { removeOnComplete: true, removeOnFail: true };

/** This is the part of BullMQ that behaves the same on Redis and on SQLite. Jobs start in any order. */
export class JobQueue<Data> {
  private readonly queue: Queue;
  private readonly worker: Worker;
  private connectionError?: Error;

  private constructor(
    { name, database, work, failed, lockMs = 30_000 }: JobQueueOptions<Data>,
    private readonly redis?: RedisConnection,
  ) {
    const backend: BackendFactory | undefined = redis ? undefined : sqliteBackend(database, lockMs);
    const shared = {
      connection: (redis ?? {}) as ConnectionOptions,
      prefix: prefixFor(database),
      // It would also warn of an eviction policy, which costs nothing here: a lost job is queued again.
      skipVersionCheck: true,
    };
    this.queue = new Queue(name, { ...shared, skipMetasUpdate: true }, backend as never);
    this.worker = new Worker(
      name,
      async (job) => (job.name === 'trial' ? undefined : work(job.data as Data)),
      {
        ...shared,
        concurrency: CONCURRENCY,
        lockDuration: lockMs,
        stalledInterval: lockMs,
        runRetryDelay: RETRY_MS,
      },
      backend as never,
    );
    this.queue.on('error', failed);
    this.worker.on('error', failed).on('failed', (_job, error) => failed(error));
    redis?.on('error', (error: Error) => (this.connectionError = error));
    redis?.on('ready', () => (this.connectionError = undefined));
  }

  static async open<Data>(options: JobQueueOptions<Data>): Promise<JobQueue<Data>> {
    const { redisUrl } = options;
    return new JobQueue(options, redisUrl === undefined ? undefined : await connectRedis(redisUrl));
  }

  get backend(): Health['queue']['backend'] {
    return this.redis ? 'redis' : 'sqlite';
  }

  /** This says why there is no connection to Redis, while there is none. */
  get outage(): Error | undefined {
    if (!this.redis || this.redis.status === 'ready') return undefined;
    return this.connectionError ?? new Error('The connection to Redis was lost.');
  }

  /** It does nothing while an unfinished job has the same id. */
  async add(data: Data, { id = randomUUID() as string, delayMs = 0 } = {}): Promise<void> {
    await this.queue.add('job', data, { ...NOT_KEPT, jobId: id, delay: delayMs });
  }

  /** It fails unless a job that does nothing is taken, and it or another is then started. */
  async trial(): Promise<void> {
    const ended = new AbortController();
    const { signal } = ended;
    const late = delay(TRIAL_MS, undefined, { signal, ref: false }).then(() => {
      throw new Error('No job was started in time.');
    });
    const through = [
      once(this.worker, 'active', { signal }),
      this.queue.add('trial', {}, { ...NOT_KEPT, jobId: randomUUID() }),
    ];
    await Promise.race([Promise.all(through), late]).finally(() => ended.abort());
  }

  /** A job that has started is left to finish. */
  async remove(id: string): Promise<void> {
    await this.queue.remove(id);
  }

  /** It does not wait for running jobs. */
  async close(): Promise<void> {
    await this.worker.close(true);
    await this.queue.close();
    this.redis?.disconnect();
  }
}

/**
 * Hubs that share a Redis must not take each other's jobs, even if one is restored from the other's
 * backup. The braces keep every key in one slot of a Cluster.
 */
function prefixFor(database: Database): string {
  const { id, restoredAt } = hubIdentity(database);
  return `{agentmesh-${id}${restoredAt === undefined ? '' : `-${restoredAt}`}}`;
}
