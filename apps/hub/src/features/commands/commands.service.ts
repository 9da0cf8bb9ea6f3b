import { Injectable } from '@nestjs/common';
import { listCommands } from '#features/commands';
import type { InputOf, Option } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { reachableWorker } from '../../core/proposals/steps.js';
import { CommandSteps } from './command-steps.js';

@Injectable()
export class CommandsService {
  constructor(
    private readonly targets: Targets,
    private readonly steps: CommandSteps,
  ) {}

  @Handles(listCommands)
  list(caller: Caller, { session }: InputOf<typeof listCommands>): Promise<Option[]> {
    const target = this.targets.readable(caller, session);
    if (target.control === 'takeover') reachableWorker(target);
    return this.steps.commandsOf(target);
  }
}
