import { Injectable } from '@nestjs/common';
import type { Proposal, WorkerRequest } from '#protocol';
import type { Caller } from '../../access/caller.js';
import { Proposals } from '../../proposals/proposals.service.js';
import { Requests } from '../../proposals/requests.service.js';
import type { Handles } from '../handler.js';
import type { OldIntent } from '../old-intents.js';

/** What is waiting for a person. */
@Injectable()
export class PendingHandler implements Handles<'pending' | 'requests'> {
  constructor(
    private readonly proposals: Proposals,
    private readonly asked: Requests,
  ) {}

  requests({ person }: Caller, { code }: OldIntent<'requests'>): WorkerRequest[] {
    return code ? [this.asked.open(person, code).request] : this.asked.visibleTo(person);
  }

  pending(caller: Caller): Proposal[] {
    return this.proposals.unsettled(caller);
  }
}
