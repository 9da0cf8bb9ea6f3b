import { once } from 'node:events';
import { Injectable } from '@nestjs/common';
import { isOver, waitForSession, type WaitOutcome, type WaitResult } from '#features/wait';
import { problemOf, type InputOf, type Session, type StepProgress } from '#protocol';
import { isAction } from '#registry/actions';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { waitingAtMost } from '../../core/conductor/waiting.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { isWorking } from '../../core/notify/session-events.service.js';
import { TurnNotices } from '../../core/notify/turn-notices.service.js';
import { ActionRecords } from '../../core/proposals/actions.repository.js';
import { Authority } from '../../core/proposals/authority.service.js';
import { ProposalEvents } from '../../core/proposals/proposal.events.js';
import type { ProposalRecord } from '../../core/proposals/proposals.repository.js';
import { Requests } from '../../core/proposals/requests.service.js';
import { RuleApprovals } from '../allow/rule-approvals.service.js';
import { UndeliveredRecords } from './undelivered.repository.js';

@Injectable()
export class WaitService {
  constructor(
    private readonly targets: Targets,
    private readonly directory: Directory,
    private readonly actions: ActionRecords,
    private readonly proposalEvents: ProposalEvents,
    private readonly turns: TurnNotices,
    private readonly authority: Authority,
    private readonly undelivered: UndeliveredRecords,
    private readonly requests: Requests,
    private readonly rules: RuleApprovals,
  ) {
    proposalEvents.on('finishing', (proposal, step) => this.noteResult(proposal, step));
  }

  @Handles(waitForSession)
  wait(
    caller: Caller,
    { session: reference, wait = 0 }: InputOf<typeof waitForSession>,
    signal: AbortSignal,
  ): Promise<WaitResult> {
    const { id, host } = this.targets.readable(caller, reference);
    const look = (): WaitResult => {
      this.authority.assertStillReaches(caller, host);
      const session = this.targets.readable(caller, id);
      const outcome = this.outcomeOf(session);
      const undelivered =
        outcome === 'idle' && this.undelivered.proposalOf(id, caller.person.id, session.turn);
      return undelivered ? { outcome: 'failed', session, undelivered } : { outcome, session };
    };
    return waitingAtMost(wait, signal, async (timeUp) => {
      for (;;) {
        let result = look();
        if (result.outcome === 'idle') result = await this.lastWordsOf(result.session).then(look);
        if (isOver(result.outcome) || timeUp.aborted) return result;
        await this.nextChange(result.session, timeUp);
      }
    });
  }

  /** A message can fail before anybody waits for it, and its session then looks as if it were done. */
  private noteResult(
    { id, authorId }: ProposalRecord,
    { action, session, state }: StepProgress,
  ): void {
    if (!session || !isAction(action, 'send') || state === 'cancelled') return;
    if (state === 'done') this.undelivered.remove(session, authorId);
    else this.undelivered.put(session, authorId, id, this.directory.session(session)?.turn);
  }

  private outcomeOf(session: Session): WaitOutcome {
    const { id, status } = session;
    if (status === 'waiting') return this.rules.mayAnswer(session) ? 'working' : 'needs-person';
    if (status === 'offline') return 'offline';
    // A confirmed message, check or takeover is work that the status does not show yet.
    if (isWorking(session) || this.actions.openOn(id).length > 0) return 'working';
    if (status === 'ended') return 'ended';
    if (problemOf(session)) return 'failed';
    return session.awaitsCommand ? 'working' : 'idle';
  }

  /** A session turns idle a moment before its transcript has the reply, or the failure. */
  private async lastWordsOf(session: Session): Promise<void> {
    // If the host drops out meanwhile, the next look says so.
    if (session.turn) await this.turns.endingOf(session, session.turn).catch(() => {});
  }

  private async nextChange(session: Session, timeUp: AbortSignal): Promise<void> {
    const woken = new AbortController();
    const signal = AbortSignal.any([timeUp, woken.signal]);
    await Promise.race([
      this.directory.statusChange(session, signal),
      once(this.requests, 'changed', { signal }).catch(() => {}),
      once(this.proposalEvents, 'changed', { signal }).catch(() => {}),
    ]);
    woken.abort();
  }
}
