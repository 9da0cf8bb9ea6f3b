import { describeCommands, listCommands } from '#features/commands';
import { targeted } from '../../core/messenger/arguments.js';
import { inPages } from '../../core/messenger/pages.js';
import type { Verb } from '../../core/messenger/verb.js';

export const COMMANDS_VERBS: Verb[] = [
  {
    words: ['commands', '命令'],
    help: 'help-commands',
    parse: targeted((target) =>
      inPages(listCommands, target, (voice, all, page) => describeCommands(voice, page(all, 12))),
    ),
  },
];
