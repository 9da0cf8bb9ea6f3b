import { Injectable } from '@nestjs/common';
import type { Schedule, ScheduleRun } from '#features/schedules';
import { phrase, Refusal } from '#phrases';
import { fold, Step, Timing, type Proposal } from '#protocol';
import { Database } from '#sqlite';
import { knownTimeZone, timeIn } from '#wording';
import {
  hasRole,
  reaches,
  requireInPerson,
  requireRole,
  type Caller,
} from '../../core/access/caller.js';
import { Audit } from '../../core/audit/audit.service.js';
import type { Handles } from '../../core/conductor/handler.js';
import type { OldIntent } from '../../core/conductor/old-intents.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { Grants } from '../../core/grants/grants.service.js';
import { ProposalRecords } from '../../core/proposals/proposals.repository.js';
import { Proposals } from '../../core/proposals/proposals.service.js';
import { ControlHandler } from '../control/control.service.js';
import { RunHandler } from '../run/run.service.js';
import { grantOf, Runs } from './runs.service.js';
import { ScheduleRecords, type ScheduleRecord } from './schedules.repository.js';
import { stepsOfRun } from './steps-of-run.js';
import { timesAfter, timingOf } from './timing.js';

/** What these say holds only at this moment. */
const PASSING = /^wait-/;

@Injectable()
export class ScheduleHandler implements Handles<
  'schedule' | 'schedules' | 'scheduleHistory' | 'stopSchedule' | 'startSchedule'
> {
  constructor(
    private readonly database: Database,
    private readonly records: ScheduleRecords,
    private readonly runs: Runs,
    private readonly grants: Grants,
    private readonly control: ControlHandler,
    private readonly starter: RunHandler,
    private readonly proposals: Proposals,
    private readonly proposalRecords: ProposalRecords,
    private readonly directory: Directory,
    private readonly audit: Audit,
  ) {}

  async schedule(
    caller: Caller,
    { when, timeZone, action }: OldIntent<'schedule'>,
  ): Promise<Proposal> {
    const timing = timingOf(when, knownTimeZone(timeZone ?? caller.person.timeZone));
    const planned = await (action.kind === 'run'
      ? this.starter.stepsFor(caller, action)
      : this.control.stepsFor(caller, action, 'later'));
    return this.proposals.propose(
      caller,
      planned.map((step) => this.forLater(step, timing)),
      { timing },
    );
  }

  schedules(caller: Caller): Schedule[] {
    return this.records
      .all()
      .filter((record) => isVisible(caller, record))
      .map((record) => present(record, 1));
  }

  scheduleHistory(caller: Caller, { code }: OldIntent<'scheduleHistory'>): ScheduleRun[] {
    return this.records.runs(this.find(caller, code).code).map(({ proposalId, ...run }) => ({
      ...run,
      proposal:
        proposalId === undefined
          ? undefined
          : this.proposals.present(this.proposalRecords.find(proposalId)!),
    }));
  }

  stopSchedule(caller: Caller, { code: given, how }: OldIntent<'stopSchedule'>): Schedule {
    requireInPerson(caller);
    const record = this.find(caller, given);
    const { code, author, steps } = record;
    const { person } = caller;
    const isOwner = steps.some(
      ({ host }) => this.directory.host(host)?.enrolled.owner === person.name,
    );
    if (author !== person.name && !isOwner && !hasRole(person, 'admin'))
      throw new Refusal('not-yours', { author });
    return this.database.transaction(() => {
      this.grants.end(code, `${how}d`);
      if (how === 'remove') this.records.remove(code);
      this.audit.record(caller, `schedule.${how}d`, { host: steps[0]!.host, code });
      return present(this.records.find(code) ?? { ...record, state: 'finished' });
    });
  }

  /** Whoever confirms this takes the action on as their own. */
  startSchedule(caller: Caller, { code: given, how }: OldIntent<'startSchedule'>): Proposal {
    requireRole(caller, 'operator');
    const record = this.find(caller, given);
    const { code, state, steps, cron, timeZone } = record;
    if (how === 'run') {
      if (this.runs.isRunning(code)) throw new Refusal('run-overlaps');
      return this.proposals.propose(caller, stepsOfRun(record, Date.now()), {
        grant: grantOf(code),
      });
    }
    if (state !== 'paused') throw new Refusal('schedule-not-paused', { code });
    if (record.authorId !== caller.person.id && !hasRole(caller.person, 'admin'))
      throw new Refusal('not-yours', { author: record.author });
    const { next } = present({
      ...record,
      state: 'active',
      nextAt: cron ? timesAfter(Date.now(), cron, timeZone, 1)[0]! : record.nextAt,
    });
    if (next[0]! < Date.now())
      throw new Refusal('never-comes', { when: timeIn(timeZone, next[0]!) });
    return this.proposals.propose(caller, steps, {
      grant: grantOf(code),
      timing: { cron, timeZone, next },
    });
  }

  /** A message goes to whichever worker has the session when the time comes. */
  private forLater({ action, notes, ...step }: Step, { cron }: Timing): Step {
    if (!this.directory.host(step.host)?.isOnline)
      throw new Refusal('host-away', { host: step.host });
    const varies = action.kind === 'run' && action.worktree && cron;
    return {
      ...step,
      action: action.kind === 'send' ? { ...action, worker: undefined } : action,
      notes: [
        ...notes.filter(({ key }) => !PASSING.test(key)),
        ...(varies ? [phrase('worktree-each-run')] : []),
      ],
    };
  }

  private find(caller: Caller, code: string): ScheduleRecord {
    const record = this.records.find(fold(code));
    if (!record || !isVisible(caller, record)) throw new Refusal('schedule-unknown', { code });
    return record;
  }
}

function isVisible({ person }: Caller, { steps }: ScheduleRecord): boolean {
  return steps.every(({ host }) => reaches(person, host));
}

/** Working out later times costs a millisecond each, so a list has only the one that is stored. */
function present(
  { code, author, state, steps, cron, timeZone, nextAt }: ScheduleRecord,
  times = 3,
): Schedule {
  const later = cron && times > 1 ? timesAfter(nextAt, cron, timeZone, times - 1) : [];
  return {
    code,
    author,
    state,
    steps,
    cron,
    timeZone,
    next: state === 'active' ? [nextAt, ...later] : [],
  };
}
