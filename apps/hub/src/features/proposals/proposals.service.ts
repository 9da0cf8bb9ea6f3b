import { Injectable } from '@nestjs/common';
import { cancelProposal, confirmProposal, getProposal, listPending } from '#features/proposals';
import { Proposal, type InputOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { waitingAtMost } from '../../core/conductor/waiting.js';
import { Outbox } from '../../core/notify/outbox.repository.js';
import { Proposals } from '../../core/proposals/proposals.service.js';

@Injectable()
export class ProposalsService {
  constructor(
    private readonly proposals: Proposals,
    private readonly outbox: Outbox,
  ) {}

  @Handles(listPending)
  pending(caller: Caller): Proposal[] {
    return this.proposals.unsettled(caller);
  }

  @Handles(getProposal)
  async get(
    caller: Caller,
    { id, wait = 0 }: InputOf<typeof getProposal>,
    signal: AbortSignal,
  ): Promise<Proposal> {
    const proposal = await waitingAtMost(wait, signal, (over) =>
      this.proposals.until(caller, id, ({ settled }) => settled, over),
    );
    return this.told(caller, proposal);
  }

  @Handles(confirmProposal)
  confirm(
    caller: Caller,
    { id, wait }: InputOf<typeof confirmProposal>,
    signal: AbortSignal,
  ): Promise<Proposal> {
    return this.get(caller, { id: this.proposals.confirm(caller, id).id, wait }, signal);
  }

  @Handles(cancelProposal)
  cancel(caller: Caller, { id }: InputOf<typeof cancelProposal>): Proposal {
    return this.told(caller, this.proposals.cancel(caller, id));
  }

  /** An author who has fetched the results need not hear them again in some chat. */
  private told({ person, delegated }: Caller, proposal: Proposal): Proposal {
    if (proposal.settled && !delegated) this.outbox.removeResults(person.id, proposal.id);
    return proposal;
  }
}
