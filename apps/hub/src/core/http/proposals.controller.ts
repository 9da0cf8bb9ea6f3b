import { Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import { Proposal } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Conductor } from '../conductor/conductor.service.js';
import { Outbox } from '../notify/outbox.service.js';
import { Proposals } from '../proposals/proposals.service.js';
import { CurrentCaller } from './auth.guard.js';
import { WaitQuery } from './dto/sessions.dto.js';
import { hangUp } from './hang-up.js';
import { Gives } from './openapi.js';

@Controller('api/proposals')
export class ProposalsController {
  constructor(
    private readonly conductor: Conductor,
    private readonly proposals: Proposals,
    private readonly outbox: Outbox,
  ) {}

  @Get()
  @Gives(z.array(Proposal), 'Your proposals that are pending or still being carried out.')
  pending(@CurrentCaller() caller: Caller): Promise<Proposal[]> {
    return this.conductor.carryOut(caller, { kind: 'pending' });
  }

  @Get(':id')
  @Gives(Proposal, 'One of your proposals, by id or code.')
  async get(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Query() { wait = 0 }: WaitQuery,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Proposal> {
    const signal = wait > 0 ? hangUp(response, wait * 1000) : AbortSignal.abort();
    return this.told(
      caller,
      await this.proposals.until(caller, id, ({ settled }) => settled, signal),
    );
  }

  @Post(':id/confirm')
  @Gives(Proposal, 'Confirms your proposal, which is then carried out exactly as shown.')
  confirm(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Query() query: WaitQuery,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Proposal> {
    return this.get(caller, this.proposals.confirm(caller, id).id, query, response);
  }

  @Post(':id/cancel')
  @Gives(Proposal, 'Drops a pending proposal, or withdraws the actions that still wait.')
  cancel(@CurrentCaller() caller: Caller, @Param('id') id: string): Proposal {
    return this.told(caller, this.proposals.cancel(caller, id));
  }

  private told({ person, delegated }: Caller, proposal: Proposal): Proposal {
    if (proposal.settled && !delegated) this.outbox.removeResults(person.id, proposal.id);
    return proposal;
  }
}
