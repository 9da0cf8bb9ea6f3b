import { Injectable } from '@nestjs/common';
import {
  listModels,
  listModes,
  proposeMode,
  proposeModel,
  type Choices,
  type Setting,
} from '#features/tuning';
import type { InputOf, Proposal } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Proposals } from '../../core/proposals/proposals.service.js';
import { TuningSteps } from './tuning-steps.js';

type Target = InputOf<typeof listModels>;
type Wish = InputOf<typeof proposeModel>;

@Injectable()
export class TuningService {
  constructor(
    private readonly targets: Targets,
    private readonly steps: TuningSteps,
    private readonly proposals: Proposals,
  ) {}

  @Handles(listModels)
  models(caller: Caller, { session }: Target): Promise<Choices> {
    return this.steps.choicesOf(this.targets.readable(caller, session), 'model');
  }

  @Handles(listModes)
  modes(caller: Caller, { session }: Target): Promise<Choices> {
    return this.steps.choicesOf(this.targets.readable(caller, session), 'mode');
  }

  @Handles(proposeModel)
  model(caller: Caller, input: Wish): Promise<Proposal> {
    return this.propose(caller, 'model', input);
  }

  @Handles(proposeMode)
  mode(caller: Caller, input: Wish): Promise<Proposal> {
    return this.propose(caller, 'mode', input);
  }

  private async propose(caller: Caller, setting: Setting, input: Wish): Promise<Proposal> {
    const session = this.targets.writable(caller, input.session);
    return this.proposals.propose(caller, [await this.steps.stepFor(session, setting, input.name)]);
  }
}
