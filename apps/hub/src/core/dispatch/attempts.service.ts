import { Injectable } from '@nestjs/common';
import { phrase, Refusal } from '#phrases';
import { clockCall, performCall, recallCall, type Outcome } from '#protocol';
import { declarationOf } from '#registry/actions';
import { Directory } from '../fleet/directory.service.js';
import { HostGenerations } from '../fleet/host-generations.service.js';
import { HostLinks, isUnanswered } from '../fleet/host-links.service.js';
import { log } from '../log.js';
import { ActionRecords, type ActionRecord } from '../proposals/actions.repository.js';
import { Actions, isFinal, predecessorOf } from '../proposals/actions.service.js';
import { ProposalRecords } from '../proposals/proposals.repository.js';
import { Readiness } from './readiness.service.js';

const UNDER_WAY = { state: 'dispatched', reason: phrase('under-way'), moving: true } as const;

function isQueued({ state, moving, reason }: ActionRecord): boolean {
  return state === 'dispatched' && !moving && reason.key !== 'wait-answer';
}

/** Each job makes a single attempt to get an action carried out and its result recorded. */
@Injectable()
export class Attempts {
  private readonly underWay = new Set<string>();
  private readonly holds: ((session: string) => boolean)[] = [];

  constructor(
    private readonly actions: Actions,
    private readonly records: ActionRecords,
    private readonly proposals: ProposalRecords,
    private readonly readiness: Readiness,
    private readonly directory: Directory,
    private readonly links: HostLinks,
    private readonly generations: HostGenerations,
  ) {}

  /** A feature says by this that somebody is using a session, though no action is open on it. */
  declareHold(isHeld: (session: string) => boolean): void {
    this.holds.push(isHeld);
  }

  isUnderWay(id: string): boolean {
    return this.underWay.has(id);
  }

  get isIdle(): boolean {
    return this.underWay.size === 0;
  }

  /** It is safe to call at any time and any number of times, and gives false if no result came. */
  async make(id: string): Promise<boolean> {
    const action = this.records.find(id);
    if (!action || isFinal(action.state) || this.underWay.has(id)) return true;
    // Time has passed since the job was queued, and with it perhaps the author's access.
    if (this.readiness.holdOn(action, this.records.openOn(action.target))) return true;

    this.underWay.add(id);
    try {
      // One that the agent has queued goes on saying so while its result is awaited.
      const dispatched = isQueued(action) ? action : this.actions.advance(action, UNDER_WAY);
      if (!dispatched) return true;
      const outcome = await this.ask(action);
      // A recalled action that the host never began is simply queued again.
      const moving = action.state === 'dispatched' && outcome.state === 'waiting';
      const state = outcome.state === 'queued' ? 'dispatched' : outcome.state;
      this.actions.advance(dispatched, { ...outcome, state, moving });
      return true;
    } catch (error) {
      log.failure(`Waiting for a result from ${action.host}`, error);
      return false;
    } finally {
      this.underWay.delete(id);
    }
  }

  private isWanted({ target, proposalId }: ActionRecord): boolean {
    return (
      this.records.openOn(target).some((each) => each.proposalId !== proposalId) ||
      this.proposals.pendingFor(target).length > 0 ||
      this.holds.some((isHeld) => isHeld(target))
    );
  }

  /** An action that was dispatched before is only asked about; it starts again only from `waiting`. */
  private async ask(record: ActionRecord): Promise<Outcome> {
    const { id, host, target, state, proposalId, step, deadline } = record;
    const declared = declarationOf(record);
    const timeoutMs = declared.resultWithinMs;
    const { steps, createdAt, grant } = this.proposals.find(proposalId)!;
    if (state === 'dispatched') {
      // A host that has joined anew may be another machine, whose journal vouches for nothing.
      const isSame = (this.directory.host(host)?.enrolled.joinedAt ?? 0) <= createdAt;
      const madeAt = isSame ? await this.inHostTime(host, createdAt) : 0;
      return this.links.call(
        host,
        recallCall,
        { id, madeAt, isQueued: isQueued(record) },
        timeoutMs,
      );
    }

    const siblings = this.records.ofProposal(proposalId);
    const action = declared.completed(steps[step]!.action, {
      worker: this.directory.session(target)?.worker,
      earlier: predecessorOf(record, siblings),
      turn: siblings.findLast((each) => each.target === target && each.turn)?.turn,
      isWanted: () => this.isWanted(record),
    });
    try {
      await this.generations.advance(host);
    } catch (error) {
      if (isUnanswered(error)) throw error;
      return { state: 'failed', reason: Refusal.reasonFor(error) };
    }
    // The order itself may be held up on its way, so it says how late is too late.
    const startBy =
      declared.waitsFor !== 'nothing' ? undefined : await this.inHostTime(host, deadline);
    return this.links.call(
      host,
      performCall,
      { id, action, startBy, grant: grant?.kind },
      timeoutMs,
    );
  }

  /** It errs on the early side, by as long as the host's reply took. */
  private async inHostTime(host: string, at: number): Promise<number> {
    return (await this.links.call(host, clockCall, {})) + at - Date.now();
  }
}
