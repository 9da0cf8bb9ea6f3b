import { Injectable } from '@nestjs/common';
import type { ActionState, Phrase, Urgency } from '#protocol';
import { Database, type Value } from '#sqlite';

export interface Progress {
  readonly state: ActionState;
  readonly reason: Phrase;
  /** It is about to have a result, and waits for nothing else. */
  readonly moving?: boolean;
  readonly turn?: string;
  readonly output?: string;
}

/** This is the progress of one confirmed step. What the step does stays in its proposal, unchanged. */
export interface ActionRecord extends Progress {
  readonly id: string;
  readonly proposalId: string;
  readonly step: number;
  readonly kind: string;
  readonly host: string;
  /** This is a session's id, or the host's name for an action that has no session. */
  readonly target: string;
  readonly worker?: string;
  /** That step of the same proposal must succeed first. */
  readonly after?: number;
  readonly urgency?: Urgency;
  readonly deadline: number;
}

const OPEN = `state IN ('waiting', 'dispatched')`;

/** This table, not the queue, is the truth and the order. */
@Injectable()
export class ActionRecords {
  constructor(private readonly database: Database) {}

  /** It joins the end of its target's line, or goes just ahead of the action `overtaken`. */
  insert(action: ActionRecord, overtaken?: string): void {
    const { id, proposalId, step, kind, host, target, worker, after, state, reason } = action;
    this.database.run(
      `INSERT INTO actions (id, proposal_id, step, kind, host, session, worker, after, state, reason, moving, deadline, urgency, place)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT seq - 0.5 FROM actions WHERE id = ?))`,
      id,
      proposalId,
      step,
      kind,
      host,
      target,
      worker,
      after,
      state,
      JSON.stringify(reason),
      !!action.moving,
      action.deadline,
      action.urgency,
      overtaken,
    );
  }

  find(id: string): ActionRecord | undefined {
    return this.select('id = ?', id)[0];
  }

  ofProposal(proposalId: string): ActionRecord[] {
    return this.select('proposal_id = ?', proposalId).sort((a, b) => a.step - b.step);
  }

  /** The unfinished actions come in the order that they were confirmed, but for urgent ones. */
  openOn(target: string): ActionRecord[] {
    return this.select(`session = ? AND ${OPEN}`, target);
  }

  open(): ActionRecord[] {
    return this.openTargets().flatMap((target) => this.openOn(target));
  }

  /** It gives the first of the person's waiting actions that stands behind all their urgent ones. */
  firstToOvertake(target: string, authorId: number): string | undefined {
    const own = this.select(
      `session = ? AND ${OPEN} AND (SELECT author_id FROM proposals WHERE id = proposal_id) = ?`,
      target,
      authorId,
    );
    const urgent = own.findLast(({ urgency }) => urgency)?.proposalId;
    return own
      .slice(own.findLastIndex(({ proposalId }) => proposalId === urgent) + 1)
      .find(({ state }) => state === 'waiting')?.id;
  }

  openTargets(host?: string): string[] {
    const sql = `SELECT DISTINCT session FROM actions WHERE ${OPEN} AND (?1 IS NULL OR host = ?1)`;
    return this.database.all<{ session: string }>(sql, host).map(({ session }) => session);
  }

  /** It gives false, and changes nothing, if the action has left its state meanwhile. */
  update({ id, state: former }: ActionRecord, progress: Progress): boolean {
    const { state, reason, moving = false, turn, output } = progress;
    const sql = `UPDATE actions SET state = ?, reason = ?, moving = ?, turn = ?, output = ?
                 WHERE id = ? AND state = ?`;
    return (
      this.database.run(sql, state, JSON.stringify(reason), moving, turn, output, id, former) > 0
    );
  }

  setDeadline(id: string, deadline: number): void {
    this.database.run('UPDATE actions SET deadline = ? WHERE id = ?', deadline, id);
  }

  private select(condition: string, ...values: Value[]): ActionRecord[] {
    return this.database
      .all<Omit<ActionRecord, 'reason'> & { reason: string }>(
        `SELECT id, proposal_id AS proposalId, step, kind, host, session AS target, worker, after, state, reason, moving, turn, output, deadline, urgency
         FROM actions WHERE ${condition} ORDER BY coalesce(place, seq), seq`,
        ...values,
      )
      .map((row) => ({ ...row, moving: !!row.moving, reason: JSON.parse(row.reason) as Phrase }));
  }
}
