import { Injectable } from '@nestjs/common';
import type { Proposal } from '#protocol';
import type { Caller } from '../../access/caller.js';
import { Proposals } from '../../proposals/proposals.service.js';
import type { Handles } from '../handler.js';

@Injectable()
export class PendingHandler implements Handles<'pending'> {
  constructor(private readonly proposals: Proposals) {}

  pending(caller: Caller): Proposal[] {
    return this.proposals.unsettled(caller);
  }
}
