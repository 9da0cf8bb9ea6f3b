import type { Phrase } from '#protocol';
import { phrase } from '#text';
import { log } from '../log.js';
import type { JobQueue } from './job-queue.js';
import { isMisconfigured, queueProblem } from './queue-problem.js';

const TRIAL_MS = 2000;

/** Knows whether the queue runs jobs by giving it some, since a connection to Redis proves little. */
export class QueueWatch {
  /** Why the latest job, or trial, did not go through. */
  private failure?: unknown;
  private timer?: NodeJS.Timeout;

  constructor(private readonly queue: Pick<JobQueue<never>, 'backend' | 'outage' | 'trial'>) {}

  /** Absent while the queue works. */
  get problem(): Phrase | undefined {
    const { outage } = this.queue;
    if (!outage) return this.failure ? queueProblem(this.failure) : undefined;
    const problem = queueProblem(outage);
    return isMisconfigured(problem) ? problem : phrase('redis-down');
  }

  /** Goes on until `stop`. */
  start(): void {
    const again = async (): Promise<void> => {
      const failure = await this.check();
      if (failure && this.timer) log.failure('The queue', failure);
      this.timer?.refresh();
    };
    this.timer = setTimeout(() => void again(), TRIAL_MS).unref();
  }

  /** Gives the failure, if there is one. */
  async check(): Promise<unknown> {
    // The built-in queue fails only with the store, and idle trials would write to the disk for nothing.
    if (!this.failure && this.queue.backend === 'sqlite') return undefined;
    if (this.queue.outage) return this.queue.outage;
    return (this.failure = await this.queue.trial().catch((error: unknown) => error));
  }

  note(error: unknown): void {
    this.failure = error;
    log.failure('The queue', error);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
