import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { LiveSettings } from '#config';
import { phrase } from '#phrases';
import { poll } from '#processes';
import type { Health } from '#protocol';
import { Database } from '#sqlite';
import { AccessEvents } from '../access/access.events.js';
import { Directory } from '../fleet/directory.service.js';
import { log } from '../log.js';
import { ActionRecords, type ActionRecord } from '../proposals/actions.repository.js';
import { Actions } from '../proposals/actions.service.js';
import { ProposalEvents } from '../proposals/proposal.events.js';
import { Attempts } from './attempts.service.js';
import { JobQueue } from './job-queue.js';
import { isMisconfigured } from './queue-problem.js';
import { QueueWatch } from './queue-watch.js';
import { Readiness } from './readiness.service.js';
import { redisRefusal } from './redis-connection.js';

/** Deadlines are noticed, and jobs that a crash or Redis lost are queued again, this often. */
const REVIEW_MS = 2000;
const DRAIN_MS = 5000;

/** It queues a job for each action that can go ahead, and is woken by whatever might have freed one. */
@Injectable()
export class Dispatcher implements OnModuleInit, OnModuleDestroy {
  private queue?: JobQueue<{ id: string }>;
  private watch?: QueueWatch;
  private review?: NodeJS.Timeout;
  /** These actions were given a job since the last review. */
  private readonly queued = new Set<string>();
  private readonly awake = new Set<string>();
  /** This spares the store a query for each change in a session that nothing is waiting for. */
  private awaited = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly settings: LiveSettings,
    private readonly actions: Actions,
    private readonly records: ActionRecords,
    private readonly readiness: Readiness,
    private readonly attempts: Attempts,
    directory: Directory,
    proposals: ProposalEvents,
    access: AccessEvents,
  ) {
    proposals.on('changed', (id) => this.wake(records.ofProposal(id).map(({ target }) => target)));
    directory.on('sessions', ({ changed, removed }) =>
      this.wake([...changed.map(({ id }) => id), ...removed].filter((id) => this.awaited.has(id))),
    );
    directory.on('host', () => this.wake(this.awaited));
    access.on('changed', () => this.wake(this.awaited));
  }

  async onModuleInit(): Promise<void> {
    const redisUrl = this.settings.current.queue.redis_url;
    this.queue = await JobQueue.open({
      name: 'actions',
      database: this.database,
      redisUrl,
      work: ({ id }) => this.work(id),
      failed: (error) => log.failure('The queue', error),
    });
    this.watch = new QueueWatch(this.queue);
    const failure = await this.watch.check();
    if (failure && isMisconfigured(this.watch.problem!)) throw redisRefusal(redisUrl!, failure);
    this.reviewAll();
    this.review = setInterval(() => log.guard('Dispatch', () => this.reviewAll()), REVIEW_MS);
  }

  async health(): Promise<Health['queue']> {
    await this.watch?.check();
    const problem = this.watch?.problem;
    return {
      backend: this.queue?.backend ?? 'sqlite',
      state: this.queue && !problem ? 'up' : 'down',
      problem,
    };
  }

  /** It starts nothing more, and gives what is under way a moment to report. The rest is recalled later. */
  async drain(): Promise<void> {
    await this.onModuleDestroy();
    await poll(DRAIN_MS, () => this.attempts.isIdle);
  }

  async onModuleDestroy(): Promise<void> {
    const { queue } = this;
    this.queue = undefined;
    clearInterval(this.review);
    this.watch = undefined;
    await queue?.close();
  }

  private reviewAll(): void {
    this.queued.clear();
    this.awaited = new Set(this.records.openTargets());
    this.wake(this.awaited);
  }

  private async work(id: string): Promise<void> {
    // An attempt that got no result is left for the next review, so that it cannot spin.
    if (!(await this.attempts.make(id))) return;
    this.queued.delete(id);
    this.wake([this.records.find(id)?.target ?? []].flat());
  }

  /** The work is deferred, because advancing an action itself causes a wake. */
  private wake(targets: Iterable<string>): void {
    const wasAsleep = this.awake.size === 0;
    for (const target of targets) this.awake.add(target);
    if (!wasAsleep || this.awake.size === 0) return;
    queueMicrotask(() => {
      for (const target of this.awake) {
        log.guard('Dispatch', () => this.advanceLine(target));
        this.awake.delete(target);
      }
    });
  }

  private advanceLine(target: string): void {
    if (!this.queue) return;
    let line = this.records.openOn(target);
    if (line.length > 0) this.awaited.add(target);
    for (const action of line) {
      if (this.attempts.isUnderWay(action.id)) continue;
      const hold = this.readiness.holdOn(action, line);
      if (!hold) this.enqueue(this.queue, action);
      else if (this.actions.advance(action, hold)?.state !== action.state) {
        line = line.filter((other) => other !== action);
      }
    }
  }

  private enqueue(queue: JobQueue<{ id: string }>, action: ActionRecord): void {
    // The action does not wait for this. The next review acts on what it finds.
    void this.watch?.check();
    const problem = this.watch?.problem;
    if (problem) {
      const reason = problem.key === 'redis-full' ? 'wait-queue-full' : 'wait-queue';
      this.actions.advance(action, { state: action.state, reason: phrase(reason) });
    } else if (!this.queued.has(action.id)) {
      this.queued.add(action.id);
      queue.add({ id: action.id }).catch((error: unknown) => this.watch?.note(error));
    }
  }
}
