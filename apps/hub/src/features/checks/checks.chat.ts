import { proposeFix } from '#features/checks';
import { CODE } from '#protocol';
import { tidy } from '../../core/messenger/arguments.js';
import { proposing } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

export const CHECKS_VERBS: Verb[] = [
  {
    words: ['fix', '修复'],
    help: 'help-fix',
    parse: (rest) =>
      CODE.test(tidy(rest)) ? proposing(proposeFix, { code: tidy(rest) }) : undefined,
  },
];
