import { Injectable } from '@nestjs/common';
import { Schedule } from '#features/schedules';
import { Phrase, type Step } from '#protocol';
import { Database, type Value } from '#sqlite';

/** A schedule is active while it has a grant of the same code, and outlives that as paused or finished. */
export interface ScheduleRecord extends Omit<Schedule, 'next' | 'failure'> {
  readonly authorId: number;
  readonly replyTo?: string;
  readonly nextAt: number;
}

export interface RunRecord {
  readonly at: number;
  readonly proposalId?: string;
  readonly reason?: Phrase;
  readonly isDismissed?: boolean;
}

const RUNS_SHOWN = 20;

@Injectable()
export class ScheduleRecords {
  constructor(private readonly database: Database) {}

  /** A schedule that is resumed is put again, and keeps its history. */
  put({
    code,
    authorId,
    replyTo,
    steps,
    cron,
    timeZone,
    nextAt,
  }: Omit<ScheduleRecord, 'author' | 'state'>): void {
    this.database.run(
      `INSERT INTO schedules VALUES (?1, ?2, ?3, 'active', ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
       SET author_id = ?2, reply_to = ?3, state = 'active', next_at = ?7, planned_at = ?8`,
      code,
      authorId,
      replyTo,
      JSON.stringify(steps),
      cron,
      timeZone,
      nextAt,
      Date.now(),
    );
  }

  find(code: string): ScheduleRecord | undefined {
    return this.select('code = ?', code)[0];
  }

  all(): ScheduleRecord[] {
    return this.select('true');
  }

  active(): ScheduleRecord[] {
    return this.select(`state = 'active'`);
  }

  /** Gives those that are due, and those that were planned before the clock was set back. */
  needingReview(now: number): ScheduleRecord[] {
    return this.select(
      `state = 'active' AND (next_at <= ?1 OR (cron IS NOT NULL AND planned_at > ?1))`,
      now,
    );
  }

  /** A schedule that has no next time is finished. */
  plan(code: string, nextAt: number | undefined): void {
    this.database.run(
      `UPDATE schedules SET next_at = coalesce(?1, next_at), planned_at = ?2, state = iif(?1 IS NULL, 'finished', state) WHERE code = ?3`,
      nextAt,
      Date.now(),
      code,
    );
  }

  pause(code: string): void {
    this.database.run(
      `UPDATE schedules SET state = 'paused' WHERE code = ? AND state != 'finished'`,
      code,
    );
  }

  remove(code: string): number {
    return this.database.run('DELETE FROM schedules WHERE code = ?', code);
  }

  prune(before: number): void {
    this.database.run('DELETE FROM schedule_runs WHERE at < ?', before);
    this.database.run(`DELETE FROM schedules WHERE state = 'finished' AND next_at < ?`, before);
  }

  addRun(code: string, { at, proposalId, reason }: RunRecord): void {
    this.database.run(
      'INSERT OR REPLACE INTO schedule_runs (schedule, at, proposal_id, reason) VALUES (?, ?, ?, ?)',
      code,
      at,
      proposalId,
      reason && JSON.stringify(reason),
    );
  }

  dismissRun(code: string, at: number): void {
    const sql = 'UPDATE schedule_runs SET is_dismissed = 1 WHERE schedule = ? AND at = ?';
    this.database.run(sql, code, at);
  }

  hasRun(code: string, at: number): boolean {
    return !!this.database.get(
      'SELECT 1 FROM schedule_runs WHERE schedule = ? AND at = ? AND proposal_id IS NOT NULL',
      code,
      at,
    );
  }

  lastProposal(code: string): string | undefined {
    const sql =
      'SELECT proposal_id AS id FROM schedule_runs WHERE schedule = ? AND proposal_id IS NOT NULL ORDER BY rowid DESC LIMIT 1';
    return this.database.get<{ id: string }>(sql, code)?.id;
  }

  /** The newest run comes first. */
  runs(code: string): RunRecord[] {
    const sql =
      'SELECT at, proposal_id AS proposalId, reason, is_dismissed AS isDismissed FROM schedule_runs WHERE schedule = ? ORDER BY at DESC LIMIT ?';
    return this.database
      .all<{ at: number; proposalId?: string; reason?: string; isDismissed: number }>(
        sql,
        code,
        RUNS_SHOWN,
      )
      .map(({ reason, isDismissed, ...run }) => ({
        ...run,
        isDismissed: !!isDismissed,
        reason: reason === undefined ? undefined : (JSON.parse(reason) as Phrase),
      }));
  }

  private select(condition: string, ...values: Value[]): ScheduleRecord[] {
    return this.database
      .all<Omit<ScheduleRecord, 'steps'> & { steps: string }>(
        `SELECT code, author_id AS authorId, name AS author, reply_to AS replyTo, state,
                steps, cron, schedules.time_zone AS timeZone, next_at AS nextAt
         FROM schedules JOIN people ON people.id = author_id WHERE ${condition} ORDER BY state, next_at`,
        ...values,
      )
      .map((row) => ({ ...row, steps: JSON.parse(row.steps) as Step[] }));
  }
}
