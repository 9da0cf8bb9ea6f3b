import { once } from 'node:events';
import { Injectable } from '@nestjs/common';
import { ALLOW } from '#features/allow';
import { phrase } from '#phrases';
import type { Phrase } from '#protocol';
import { TurnNotices } from '../../core/notify/turn-notices.service.js';
import { ActionRecords } from '../../core/proposals/actions.repository.js';
import { ProposalEvents } from '../../core/proposals/proposal.events.js';
import { ProposalRecords } from '../../core/proposals/proposals.repository.js';
import { RuleUses } from './rule-uses.repository.js';

const LAST_RESULT_MS = 12_000;

/** It adds to the notice of a turn's end what rules approved during that turn. */
@Injectable()
export class RuleSummaries {
  constructor(
    private readonly uses: RuleUses,
    private readonly actions: ActionRecords,
    private readonly records: ProposalRecords,
    private readonly events: ProposalEvents,
    turns: TurnNotices,
  ) {
    turns.closeWith((session, turn) => this.summary(session, turn));
  }

  private async summary(session: string, turn: string): Promise<Phrase[]> {
    // The turn can end before the host has reported the last approval.
    const signal = AbortSignal.timeout(LAST_RESULT_MS);
    while (this.isApproving(session) && !signal.aborted)
      await once(this.events, 'changed', { signal }).catch(() => {});
    return this.uses.inTurn(session, turn).map((use) => phrase('rule-uses', { ...use }));
  }

  private isApproving(session: string): boolean {
    return this.actions
      .openOn(session)
      .some(({ proposalId }) => this.records.find(proposalId)!.grant?.kind === ALLOW);
  }
}
