import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { LiveSettings } from '#config';
import { Refusal } from '#phrases';
import { Database } from '#sqlite';
import { AccessEvents } from '../../core/access/access.events.js';
import { JobQueue } from '../../core/dispatch/job-queue.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { Grants } from '../../core/grants/grants.service.js';
import { log } from '../../core/log.js';
import { ProposalEvents } from '../../core/proposals/proposal.events.js';
import type { ProposalRecord } from '../../core/proposals/proposals.repository.js';
import { Retention } from '../../core/store/retention.service.js';
import { GRANT_KIND, Runs } from './runs.service.js';
import { ScheduleRecords, type ScheduleRecord } from './schedules.repository.js';
import { timesAfter } from './timing.js';

/** A review finds the jobs that Redis has lost, and the times that a change of the clock has upset. */
const REVIEW_MS = 15_000;

/** Keeps a delayed job for each schedule's next time. The table is the truth, so a stray job does nothing. */
@Injectable()
export class Scheduler implements OnModuleInit, OnModuleDestroy {
  private queue?: JobQueue<{ code: string }>;
  private review?: NodeJS.Timeout;

  constructor(
    private readonly database: Database,
    private readonly settings: LiveSettings,
    private readonly schedules: ScheduleRecords,
    private readonly runs: Runs,
    private readonly grants: Grants,
    retention: Retention,
    proposals: ProposalEvents,
    access: AccessEvents,
    directory: Directory,
  ) {
    directory.on('host', (name) => directory.host(name)?.isOnline && this.reviewAll());
    proposals.on('confirming', (proposal) => this.noteConfirmed(proposal));
    access.on('changed', () => database.transaction(() => runs.removeOrphans()));
    retention.on('pruning', (before) => schedules.prune(before));
  }

  async onModuleInit(): Promise<void> {
    this.database.transaction(() => this.runs.removeOrphans());
    this.queue = await JobQueue.open({
      name: 'schedules',
      database: this.database,
      redisUrl: this.settings.current.queue.redis_url,
      work: async ({ code }) => this.advance(code),
      failed: (error) => log.failure('A schedule', error),
    });
    for (const { code, nextAt } of this.schedules.active()) this.enqueue(code, nextAt);
    this.reviewAll();
    this.review = setInterval(() => log.guard('Schedules', () => this.reviewAll()), REVIEW_MS);
  }

  async onModuleDestroy(): Promise<void> {
    clearInterval(this.review);
    await this.queue?.close();
  }

  private noteConfirmed(proposal: ProposalRecord): void {
    const { id, timing } = proposal;
    const schedule = proposal.grant?.code;
    if (timing) {
      const code = schedule ?? proposal.code;
      if (schedule && !this.schedules.find(code)) throw new Refusal('schedule-unknown', { code });
      const first = timing.next[0]!;
      const nextAt = timing.cron ? this.nextTime({ ...timing, code, nextAt: first })! : first;
      this.schedules.put({ ...proposal, ...timing, code, nextAt });
      this.grants.begin(GRANT_KIND, proposal);
      this.database.afterCommit(() => this.enqueue(code, nextAt));
    } else if (
      schedule &&
      this.schedules.find(schedule) &&
      this.schedules.lastProposal(schedule) !== id
    ) {
      if (this.runs.isRunning(schedule)) throw new Refusal('run-overlaps');
      this.schedules.addRun(schedule, { at: Date.now(), proposalId: id });
    }
  }

  private reviewAll(): void {
    for (const { code } of this.schedules.needingReview(Date.now())) this.enqueue(code);
  }

  /** This is safe at any time and any number of times: a run and the move to the next time commit together. */
  private advance(code: string): void {
    this.database.transaction(() => {
      const schedule = this.schedules.find(code);
      if (!schedule || !this.grants.inForce(code)) return;
      const isDue = schedule.nextAt <= Date.now();
      if (isDue ? this.runs.mustWait(schedule) : !schedule.cron) return;
      if (isDue) this.runs.make(schedule);
      // The clock may have been set back at any moment since the last review.
      const nextAt = this.nextTime(schedule, Date.now() - (isDue ? 0 : REVIEW_MS));
      this.schedules.plan(code, nextAt);
      if (nextAt) this.database.afterCommit(() => this.enqueue(code, nextAt));
      else this.grants.end(code, 'finished');
    });
  }

  /** After the clock is set back, a time can come again that has had its run. */
  private nextTime(
    { code, cron, timeZone, nextAt }: Pick<ScheduleRecord, 'code' | 'cron' | 'timeZone' | 'nextAt'>,
    after = Date.now(),
  ): number | undefined {
    if (!cron) return undefined;
    let at: number | undefined = after;
    do [at] = timesAfter(at, cron, timeZone, 1, nextAt);
    while (at && this.schedules.hasRun(code, at));
    return at;
  }

  /** A job without a time runs at once and gets a new id, since Redis may have evicted only part of an earlier job. */
  private enqueue(code: string, at?: number): void {
    if (this.queue?.outage) return;
    const options = at ? { id: `${code}-${at}`, delayMs: Math.max(0, at - Date.now()) } : {};
    this.queue?.add({ code }, options).catch((error: unknown) => log.failure('The queue', error));
  }
}
