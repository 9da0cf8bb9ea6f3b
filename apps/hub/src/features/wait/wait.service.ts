import { once } from 'node:events';
import { Injectable } from '@nestjs/common';
import { isOver, waitForSession, type WaitOutcome, type WaitResult } from '#features/wait';
import type { InputOf, Session } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { waitingAtMost } from '../../core/conductor/waiting.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { TurnNotices } from '../../core/notify/turn-notices.service.js';
import { ActionRecords } from '../../core/proposals/actions.repository.js';
import { Authority } from '../../core/proposals/authority.service.js';
import { ProposalEvents } from '../../core/proposals/proposal.events.js';

@Injectable()
export class WaitService {
  constructor(
    private readonly targets: Targets,
    private readonly directory: Directory,
    private readonly actions: ActionRecords,
    private readonly proposalEvents: ProposalEvents,
    private readonly turns: TurnNotices,
    private readonly authority: Authority,
  ) {}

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
      return { outcome: this.outcomeOf(session), session };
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

  private outcomeOf({ id, status, failed }: Session): WaitOutcome {
    if (status === 'waiting') return 'needs-person';
    if (status === 'offline') return 'offline';
    // A confirmed message, check or takeover is work that the status does not show yet.
    if (status === 'busy' || status === 'stalled' || this.actions.openOn(id).length > 0)
      return 'working';
    if (status === 'ended') return 'ended';
    return failed ? 'failed' : 'idle';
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
      once(this.proposalEvents, 'changed', { signal }).catch(() => {}),
    ]);
    woken.abort();
  }
}
