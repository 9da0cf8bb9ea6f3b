import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { Worktrees } from '#features/worktrees';
import { Proposal } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Conductor } from '../conductor/conductor.service.js';
import { CurrentCaller } from './auth.guard.js';
import { RemoveWorktreeBody, WorktreesQuery } from './dto/work.dto.js';
import { Gives } from './openapi.js';

@Controller('api/worktrees')
export class WorktreesController {
  constructor(private readonly conductor: Conductor) {}

  @Get()
  @Gives(Worktrees, 'The worktrees that `run` has made, and why any must stay.')
  list(@CurrentCaller() caller: Caller, @Query() { host }: WorktreesQuery): Promise<Worktrees> {
    return this.conductor.carryOut(caller, { kind: 'worktrees', host });
  }

  @Post('remove')
  @Gives(Proposal, 'Proposes removing one.')
  remove(
    @CurrentCaller() caller: Caller,
    @Body() { host, name }: RemoveWorktreeBody,
  ): Promise<Proposal> {
    return this.conductor.carryOut(caller, { kind: 'removeWorktrees', host, name });
  }

  @Post('prune')
  @Gives(Proposal, 'Proposes removing all that can go, 20 at most.')
  prune(@CurrentCaller() caller: Caller, @Body() body?: WorktreesQuery): Promise<Proposal> {
    return this.conductor.carryOut(caller, { kind: 'removeWorktrees', host: body?.host });
  }
}
