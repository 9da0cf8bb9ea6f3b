import { dismissCheck, proposeFix } from '#features/checks';
import { CODE } from '#protocol';
import { labelOf } from '#wording';
import { targeted, tidy } from '../../core/messenger/arguments.js';
import { command, proposing } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

export const CHECKS_VERBS: Verb[] = [
  {
    words: ['fix', '修复'],
    help: 'help-fix',
    parse: (rest) =>
      CODE.test(tidy(rest)) ? proposing(proposeFix, { code: tidy(rest) }) : undefined,
  },
  {
    words: ['dismiss', '忽略'],
    parse: targeted((target) =>
      command(dismissCheck, target, ({ voice }, session) =>
        voice.say('check-dismissed', { label: labelOf(session) }),
      ),
    ),
  },
];
