import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import type { Proposal, StepProgress } from '#protocol';
import type { Caller } from '../access/caller.js';
import type { ProposalRecord } from './proposals.repository.js';

@Injectable()
export class ProposalEvents extends EventEmitter<{
  /** This is emitted inside the transaction that makes it, which a listener may refuse. */
  proposing: [caller: Caller, proposal: Proposal];
  /** This is emitted inside the transaction, so that what a listener stores is committed with the result. */
  finishing: [proposal: ProposalRecord, step: StepProgress];
  /** This is emitted inside the transaction that confirms it, which a listener may refuse. */
  confirming: [proposal: ProposalRecord];
  /** The proposal, or one of its actions, changed. This is emitted after the commit. */
  changed: [proposalId: string];
}> {
  constructor() {
    super();
    // Everybody who is waiting for a result listens.
    this.setMaxListeners(0);
  }
}
