import { Injectable } from '@nestjs/common';
import { phrase } from '#phrases';
import type { ActionState, Phrase } from '#protocol';
import { declarationOf } from '#registry/actions';
import { obstacleTo } from '#wording';
import { Directory } from '../fleet/directory.service.js';
import { Actions, isFinal, type ActionRecord } from '../proposals/actions.service.js';
import { Authority } from '../proposals/authority.service.js';
import { ProposalRecords } from '../proposals/proposals.repository.js';

/** The state that an action is to take, or keep, instead of being attempted now. */
export interface Hold {
  readonly state: ActionState;
  readonly reason: Phrase;
}

/** How long past an action's deadline a host may still come back with its result. */
const RETURN_GRACE_MS = 5 * 60_000;

/** Decides from what the hub knows whether an attempt is worth making. The host checks again. */
@Injectable()
export class Readiness {
  constructor(
    private readonly directory: Directory,
    private readonly authority: Authority,
    private readonly actions: Actions,
    private readonly proposals: ProposalRecords,
  ) {}

  /** `line` is the session's unfinished actions. Gives nothing when the action can go ahead. */
  holdOn(action: ActionRecord, line: readonly ActionRecord[]): Hold | undefined {
    return action.state === 'dispatched'
      ? this.holdOnRecall(action)
      : this.holdOnStart(action, line);
  }

  /** The host may have acted, so the action can be neither withdrawn nor simply tried again. */
  private holdOnRecall({ host, deadline }: ActionRecord): Hold | undefined {
    const entry = this.directory.host(host);
    if (entry?.isOnline) return undefined;
    return !entry || deadline + RETURN_GRACE_MS <= Date.now()
      ? { state: 'unknown', reason: phrase('host-never-answered') }
      : { state: 'dispatched', reason: phrase('wait-answer') };
  }

  private holdOnStart(action: ActionRecord, line: readonly ActionRecord[]): Hold | undefined {
    const entry = this.directory.host(action.host);
    if (!entry) return failed(phrase('host-revoked'));
    const proposal = this.proposals.find(action.proposalId)!;
    if (!this.authority.allows(proposal, proposal.steps[action.step]!))
      return failed(phrase('access-lost'));
    if (action.deadline <= Date.now()) {
      return canWait(action)
        ? { state: 'expired', reason: action.reason }
        : failed(phrase('not-started-in-time'));
    }
    const earlier =
      action.after === undefined
        ? undefined
        : this.actions.ofProposal(action.proposalId)[action.after];
    if (earlier && earlier.state !== 'done') {
      return isFinal(earlier.state)
        ? failed(phrase('earlier-step-failed'))
        : waiting(earlier.reason);
    }
    if (!entry.isOnline) return waiting(phrase('wait-offline'));
    return declarationOf(action).waitsFor === 'idle-session'
      ? this.holdOnSend(action, line)
      : undefined;
  }

  private holdOnSend(
    { id, session: target, worker }: ActionRecord,
    line: readonly ActionRecord[],
  ): Hold | undefined {
    const session = this.directory.session(target);
    // A send with no worker of its own is for the one that an earlier step started.
    if (!session?.worker || session.worker !== (worker ?? session.worker))
      return failed(phrase('worker-changed'));
    const isNext = line.every(canWait) && line[0]?.id === id;
    const obstacle = obstacleTo(session) ?? (!isNext && phrase('wait-earlier'));
    return obstacle ? waiting(obstacle) : undefined;
  }
}

function canWait(action: ActionRecord): boolean {
  return declarationOf(action).waitsFor !== 'nothing';
}

function failed(reason: Phrase): Hold {
  return { state: 'failed', reason };
}

function waiting(reason: Phrase): Hold {
  return { state: 'waiting', reason };
}
