import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LiveSettings } from '#config';
import { phrase, render } from '#phrases';
import { Outcome, type Action, type ActionState, type Phrase } from '#protocol';
import { declarationOf } from '#registry/actions';
import { Database, type Value } from '#sqlite';
import { Audit } from '../audit/audit.repository.js';
import { log } from '../log.js';
import { ProposalEvents } from './proposal.events.js';
import { ProposalRecords, type ProposalRecord } from './proposals.repository.js';

/** The progress of one confirmed step. What the step does stays in its proposal, unchanged. */
export interface ActionRecord {
  readonly id: string;
  readonly proposalId: string;
  readonly step: number;
  readonly kind: Action['kind'];
  readonly host: string;
  readonly session: string;
  readonly worker?: string;
  /** The step of the same proposal that must be done first. */
  readonly after?: number;
  readonly state: ActionState;
  readonly reason: Phrase;
  readonly turn?: string;
  readonly output?: string;
  readonly deadline: number;
}

const NEXT_STATES: Record<ActionState, readonly ActionState[]> = {
  waiting: ['waiting', 'dispatched', 'failed', 'unknown', 'cancelled', 'expired'],
  dispatched: ['dispatched', 'waiting', 'done', 'failed', 'unknown'],
  done: [],
  failed: [],
  unknown: [],
  cancelled: [],
  expired: [],
};

export function isFinal(state: ActionState): boolean {
  return NEXT_STATES[state].length === 0;
}

const OPEN = `state IN ('waiting', 'dispatched')`;

/** The state machine of confirmed actions. This table, not the queue, is the truth and the order. */
@Injectable()
export class Actions {
  constructor(
    private readonly database: Database,
    private readonly settings: LiveSettings,
    private readonly proposals: ProposalRecords,
    private readonly audit: Audit,
    private readonly events: ProposalEvents,
  ) {}

  createFor({ id, steps }: ProposalRecord): void {
    const waitMs = Math.round(this.settings.current.queue.wait_minutes * 60_000);
    for (const [index, { action, host, session, after }] of steps.entries()) {
      this.database.run(
        `INSERT INTO actions (id, proposal_id, step, kind, host, session, worker, after, state, reason, deadline)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'waiting', ?, ?)`,
        randomUUID(),
        id,
        index,
        action.kind,
        host,
        session ?? host,
        action.worker,
        after,
        JSON.stringify(phrase('wait-turn')),
        Date.now() + declarationOf(action).startWithinMs(waitMs),
      );
    }
  }

  find(id: string): ActionRecord | undefined {
    return this.select('id = ?', id)[0];
  }

  ofProposal(proposalId: string): ActionRecord[] {
    return this.select('proposal_id = ?', proposalId);
  }

  /** A session's unfinished actions, in the order that they were confirmed. */
  line(session: string): ActionRecord[] {
    return this.select(`session = ? AND ${OPEN}`, session);
  }

  sessionsWithOpenActions(): string[] {
    return this.database
      .all<{ session: string }>(`SELECT DISTINCT session FROM actions WHERE ${OPEN}`)
      .map(({ session }) => session);
  }

  /** Compare-and-set: gives nothing, and changes nothing, if the action has moved on meanwhile. */
  advance(
    action: ActionRecord,
    state: ActionState,
    reason: Phrase,
    { turn, output }: Pick<Outcome, 'turn' | 'output'> = {},
  ): ActionRecord | undefined {
    if (!NEXT_STATES[action.state].includes(state)) return undefined;
    if (state === action.state && reason.key === action.reason.key) return action;
    return this.database.transaction(() => {
      const sql =
        'UPDATE actions SET state = ?, reason = ?, turn = ?, output = ? WHERE id = ? AND state = ?';
      if (
        !this.database.run(
          sql,
          state,
          JSON.stringify(reason),
          turn,
          output,
          action.id,
          action.state,
        )
      ) {
        return undefined;
      }
      const advanced = { ...action, state, reason, turn, output };
      if (isFinal(state)) this.announce(advanced);
      this.database.afterCommit(() => this.events.emit('changed', action.proposalId));
      return advanced;
    });
  }

  private announce({
    proposalId,
    step,
    kind,
    host,
    state,
    reason,
    turn,
    output,
  }: ActionRecord): void {
    const proposal = this.proposals.find(proposalId)!;
    this.audit.record({ person: { name: proposal.author }, via: 'hub' }, `action.${state}`, {
      host,
      session: proposal.steps[step]!.session,
      code: proposal.code,
      kind,
      result: render('en', reason),
    });
    log.info('An action ended.', { code: proposal.code, kind, host, state, reason: reason.key });
    this.events.emit('finishing', proposal, {
      ...proposal.steps[step]!,
      state,
      reason,
      turn,
      output,
    });
  }

  private select(condition: string, ...values: Value[]): ActionRecord[] {
    return this.database
      .all<Omit<ActionRecord, 'reason'> & { reason: string }>(
        `SELECT id, proposal_id AS proposalId, step, kind, host, session, worker, after, state, reason, turn, output, deadline
         FROM actions WHERE ${condition} ORDER BY seq`,
        ...values,
      )
      .map((row) => ({ ...row, reason: JSON.parse(row.reason) as Phrase }));
  }
}
