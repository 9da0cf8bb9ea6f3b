import { Injectable } from '@nestjs/common';
import type { ActionState, Phrase } from '#protocol';
import { obstacleTo, phrase } from '#text';
import { hasRole, reaches } from '../access/caller.js';
import { People } from '../access/people.repository.js';
import { Directory } from '../fleet/directory.service.js';
import type { ActionRecord } from '../proposals/actions.service.js';
import { ProposalRecords } from '../proposals/proposals.repository.js';

/** The state that an action is to take, or keep, instead of being attempted now. */
export interface Hold {
  readonly state: ActionState;
  readonly reason: Phrase;
}

/** Decides from what the hub knows whether an attempt is worth making. The host checks again. */
@Injectable()
export class Readiness {
  constructor(
    private readonly directory: Directory,
    private readonly people: People,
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
    return !entry || deadline <= Date.now()
      ? { state: 'unknown', reason: phrase('host-never-answered') }
      : { state: 'dispatched', reason: phrase('wait-answer') };
  }

  private holdOnStart(action: ActionRecord, line: readonly ActionRecord[]): Hold | undefined {
    const entry = this.directory.host(action.host);
    const session = this.directory.session(action.session);
    if (!entry) return { state: 'failed', reason: phrase('host-revoked') };
    if (!this.isStillAllowed(action)) return { state: 'failed', reason: phrase('access-lost') };
    if (action.deadline <= Date.now()) return { state: 'expired', reason: action.reason };
    if (!entry.isOnline) return { state: 'waiting', reason: phrase('wait-offline') };
    if (!session || session.worker !== action.worker) {
      return { state: 'failed', reason: phrase('worker-changed') };
    }
    const obstacle = obstacleTo(session) ?? (line[0]?.id !== action.id && phrase('wait-earlier'));
    return obstacle ? { state: 'waiting', reason: obstacle } : undefined;
  }

  private isStillAllowed({ proposalId, host }: ActionRecord): boolean {
    const author = this.people.byId(this.proposals.find(proposalId)!.authorId);
    return !!author && hasRole(author, 'operator') && reaches(author, host);
  }
}
