import { randomUUID } from 'node:crypto';
import { Queue, Worker, type BackendFactory, type ConnectionOptions } from 'bullmq';
import { Redis } from 'ioredis';
import type { Health } from '#protocol';
import type { Database } from '#sqlite';
import { Refusal } from '#text';
import { sqliteBackend } from './sqlite-backend.js';

export interface JobQueueOptions<Data> {
  name: string;
  database: Database;
  /** Without it, jobs are kept in the database. */
  redisUrl?: string;
  /** A job that was running at a crash runs again, so this must be safe to repeat. */
  work: (data: Data) => Promise<void>;
  failed: (error: unknown) => void;
  /** How long a crashed process keeps its jobs. */
  lockMs?: number;
}

/** Jobs only wait on hosts, and none may hold up another. */
const CONCURRENCY = 10_000;

/** The part of BullMQ that behaves the same on Redis and on SQLite. Jobs start in any order. */
export class JobQueue<Data> {
  private constructor(
    private readonly queue: Queue,
    private readonly worker: Worker,
    private readonly redis?: Redis,
  ) {}

  static async open<Data>(options: JobQueueOptions<Data>): Promise<JobQueue<Data>> {
    const { name, database, redisUrl, work, failed, lockMs = 30_000 } = options;
    const redis = redisUrl === undefined ? undefined : await connect(redisUrl, failed);
    const backend: BackendFactory | undefined = redis ? undefined : sqliteBackend(database, lockMs);
    // Two hubs that share a Redis must not take each other's jobs.
    const prefix = `agentmesh-${database.get<{ id: string }>('SELECT id FROM hub')!.id}`;
    const shared = { connection: (redis ?? {}) as ConnectionOptions, prefix };

    const queue = new Queue(name, { ...shared, skipMetasUpdate: true }, backend as never);
    const worker = new Worker(
      name,
      (job) => work(job.data as Data),
      { ...shared, concurrency: CONCURRENCY, lockDuration: lockMs, stalledInterval: lockMs },
      backend as never,
    );
    queue.on('error', failed);
    worker.on('error', failed).on('failed', (_job, error) => failed(error));
    return new JobQueue(queue, worker, redis);
  }

  get backend(): Health['queue']['backend'] {
    return this.redis ? 'redis' : 'sqlite';
  }

  get isAvailable(): boolean {
    return !this.redis || this.redis.status === 'ready';
  }

  /** Does nothing while an unfinished job has the same id. */
  async add(data: Data, { id = randomUUID() as string, delayMs = 0 } = {}): Promise<void> {
    const options = { jobId: id, delay: delayMs, removeOnComplete: true, removeOnFail: true };
    await this.queue.add('job', data, options);
  }

  /** A job that has started is left to finish. */
  async remove(id: string): Promise<void> {
    await this.queue.remove(id);
  }

  /** Does not wait for running jobs. */
  async close(): Promise<void> {
    await this.worker.close(true);
    await this.queue.close();
    this.redis?.disconnect();
  }
}

async function connect(url: string, failed: (error: unknown) => void): Promise<Redis> {
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    connectTimeout: 5000,
    retryStrategy: (attempt) => Math.min(attempt * 100, 2000),
  });
  let firstError: Error | undefined;
  redis.on('error', (error: Error) => (firstError ??= error));
  try {
    await redis.connect();
  } catch (error) {
    redis.disconnect();
    const cause = (firstError ?? (error as Error)).message;
    throw new Refusal('redis-unreachable', { address: new URL(url).host, cause });
  }
  return redis.on('error', failed);
}
