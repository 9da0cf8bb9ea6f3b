import { Injectable } from '@nestjs/common';
import { proposeExit, proposeInterrupt, proposeTakeover } from '#features/control';
import { Proposal, type InputOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Proposals } from '../../core/proposals/proposals.service.js';
import { ControlSteps } from './control-steps.js';

@Injectable()
export class ControlService {
  constructor(
    private readonly targets: Targets,
    private readonly steps: ControlSteps,
    private readonly proposals: Proposals,
  ) {}

  @Handles(proposeInterrupt)
  interrupt(caller: Caller, { session }: InputOf<typeof proposeInterrupt>): Proposal {
    return this.proposals.propose(caller, [
      this.steps.interrupt(this.targets.writable(caller, session)),
    ]);
  }

  @Handles(proposeExit)
  exit(caller: Caller, { session }: InputOf<typeof proposeExit>): Proposal {
    return this.proposals.propose(caller, [
      this.steps.exit(this.targets.writable(caller, session)),
    ]);
  }

  @Handles(proposeTakeover)
  async takeover(
    caller: Caller,
    { session, force }: InputOf<typeof proposeTakeover>,
  ): Promise<Proposal> {
    return this.proposals.propose(caller, [
      await this.steps.takeover(this.targets.writable(caller, session), force),
    ]);
  }
}
