import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LiveSettings } from '#config';
import { phrase, render } from '#phrases';
import type { ActionState } from '#protocol';
import { declarationOf } from '#registry/actions';
import { Database } from '#sqlite';
import { Audit } from '../audit/audit.repository.js';
import { log } from '../log.js';
import { ActionRecords, type ActionRecord, type Progress } from './actions.repository.js';
import { ProposalEvents } from './proposal.events.js';
import { ProposalRecords, type ProposalRecord } from './proposals.repository.js';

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

/** A step follows the one that it needs, or else the proposal's previous step on the same target. */
export function predecessorOf(
  { step, after, target }: ActionRecord,
  siblings: readonly ActionRecord[],
): ActionRecord | undefined {
  if (after !== undefined) return siblings[after];
  return siblings.slice(0, step).findLast((other) => other.target === target);
}

/** This is the state machine of confirmed actions. */
@Injectable()
export class Actions {
  constructor(
    private readonly database: Database,
    private readonly settings: LiveSettings,
    private readonly records: ActionRecords,
    private readonly proposals: ProposalRecords,
    private readonly audit: Audit,
    private readonly events: ProposalEvents,
  ) {}

  createFor({ id: proposalId, authorId, steps }: ProposalRecord): void {
    const now = Date.now();
    // The steps around an urgent one go ahead with it.
    const overtaken = new Map(
      steps.flatMap(({ action, session }) =>
        action.urgency && session
          ? [[session, this.records.firstToOvertake(session, authorId)] as const]
          : [],
      ),
    );
    for (const [step, { action, host, session: target = host, after }] of steps.entries()) {
      const { kind, worker, urgency } = action;
      const record: ActionRecord = {
        id: randomUUID(),
        proposalId,
        step,
        kind,
        host,
        target,
        worker,
        after,
        urgency,
        state: 'waiting',
        reason: phrase('wait-turn'),
        moving: true,
        deadline: now + this.startWithinMs(action),
      };
      this.records.insert(record, overtaken.get(target));
    }
  }

  /** It gives nothing, and changes nothing, if the action has moved on meanwhile. */
  advance(action: ActionRecord, progress: Progress): ActionRecord | undefined {
    const { state, reason, moving = false, turn, output } = progress;
    if (!NEXT_STATES[action.state].includes(state)) return undefined;
    if (state === action.state && reason.key === action.reason.key && moving === action.moving)
      return action;
    return this.database.transaction(() => {
      if (!this.records.update(action, progress)) return undefined;
      const advanced = { ...action, state, reason, moving, turn, output };
      // A step that never began took none of its successors' time, so theirs does not start again.
      if (isFinal(state) && action.state === 'dispatched') this.startTimeAfter(action);
      if (isFinal(state)) this.announce(advanced);
      this.database.afterCommit(() => this.events.emit('changed', action.proposalId));
      return advanced;
    });
  }

  private startWithinMs(action: { kind: string }): number {
    const waitMs = Math.round(this.settings.current.queue.wait_minutes * 60_000);
    return declarationOf(action).startWithinMs(waitMs);
  }

  private startTimeAfter({ id, proposalId }: ActionRecord): void {
    const siblings = this.records.ofProposal(proposalId);
    for (const next of siblings) {
      if (predecessorOf(next, siblings)?.id === id)
        this.records.setDeadline(next.id, Date.now() + this.startWithinMs(next));
    }
  }

  private announce(action: ActionRecord): void {
    const { kind, host, state, reason, turn, output } = action;
    const proposal = this.proposals.find(action.proposalId)!;
    const { author, code } = proposal;
    const step = proposal.steps[action.step]!;
    this.audit.record({ person: { name: author }, via: 'hub' }, `action.${state}`, {
      host,
      session: step.session,
      code,
      kind,
      result: render('en', reason),
    });
    log.info('An action ended.', { code, kind, host, state, reason: reason.key });
    this.events.emit('finishing', proposal, { ...step, state, reason, turn, output });
  }
}
