import type { Feature } from '../../core/feature.js';
import { CommandSteps } from './command-steps.js';
import { COMMANDS_VERBS } from './commands.chat.js';
import { CommandsService } from './commands.service.js';

export const commandsFeature: Feature = {
  providers: [CommandsService, CommandSteps],
  verbs: COMMANDS_VERBS,
};
