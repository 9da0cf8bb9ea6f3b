import { keyNamed, proposePress } from '#features/press';
import { isTarget, wordsOf } from '../../core/messenger/arguments.js';
import { proposing } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

export const PRESS_VERBS: Verb[] = [
  {
    words: ['press', '按键'],
    help: 'help-press',
    parse(rest) {
      const words = wordsOf(rest.replace(/[,，、]/g, ' '));
      // A digit is a key here, so a row needs its `@`.
      const session = words.length > 1 && !keyNamed(words[0]!) ? words.shift() : undefined;
      const isCommand = words.length <= 1 || isTarget(session ?? '') || words.every(keyNamed);
      return isCommand ? proposing(proposePress, { session, keys: words }) : undefined;
    },
  },
];
