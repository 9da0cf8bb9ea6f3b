import { phrase } from '#phrases';
import type { Phrase } from '#protocol';
import { log } from '../log.js';
import type { JobQueue } from './job-queue.js';
import { isMisconfigured, queueProblem } from './queue-problem.js';

/** Anybody may ask for the hub's health, so one trial serves everybody for this long. */
const FRESH_MS = 2000;

/**
 * It finds out whether the queue runs jobs by giving it one, since a connection to Redis proves little.
 * Each trial is a write to a disk, so none is made while nobody needs to know.
 */
export class QueueWatch {
  /** This is why the latest job, or trial, did not go through. */
  private failure?: unknown;
  private trial?: Promise<void>;

  constructor(private readonly queue: Pick<JobQueue<never>, 'backend' | 'outage' | 'trial'>) {}

  /** It is absent if the queue worked when it was last used. */
  get problem(): Phrase | undefined {
    const { outage } = this.queue;
    if (!outage) return this.failure ? queueProblem(this.failure) : undefined;
    const problem = queueProblem(outage);
    return isMisconfigured(problem) ? problem : phrase('redis-down');
  }

  /** It brings `problem` up to date, and gives its cause. */
  async check(): Promise<unknown> {
    // The built-in queue fails only with the store, and then the job that is being added says so.
    const isInDoubt = this.failure || this.queue.backend === 'redis';
    if (isInDoubt && !this.queue.outage) await (this.trial ??= this.makeTrial());
    return this.queue.outage ?? this.failure;
  }

  note(error: unknown): void {
    this.failure = error;
    log.failure('The queue', error);
  }

  private async makeTrial(): Promise<void> {
    try {
      await this.queue.trial();
      this.failure = undefined;
    } catch (error) {
      this.note(error);
    }
    setTimeout(() => (this.trial = undefined), FRESH_MS).unref();
  }
}
