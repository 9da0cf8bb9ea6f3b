import { proposeSend } from '#features/send';
import type { InputOf } from '#protocol';
import { DASHES, targetsAndText } from '../../core/messenger/arguments.js';
import { orHeldWords, proposing } from '../../core/messenger/command.js';
import type { Verb, Vocabulary } from '../../core/messenger/verb.js';
import { addressed, proposingWords } from './plain-words.js';

const SEND_FLAG = new RegExp(
  `^${DASHES}(interrupt|force|打断|强制|check[=\\s]+\\S+)(?:\\s+|$)`,
  'i',
);

/** Flags may come before or after the targets, but not inside the text. */
export function parseSend(rest: string, vocabulary: Vocabulary): InputOf<typeof proposeSend> {
  const flags: Pick<InputOf<typeof proposeSend>, 'force' | 'interrupt' | 'check'> = {};
  const withoutFlags = (written: string): string => {
    let text = written;
    for (let found; (found = SEND_FLAG.exec(text)); text = text.slice(found[0].length)) {
      const [, flag] = found;
      if (/^check/i.test(flag!)) flags.check = flag!.replace(/^check[=\s]+/i, '');
      else flags[/force|强制/i.test(flag!) ? 'force' : 'interrupt'] = true;
    }
    return text;
  };
  const { sessions, text } = targetsAndText(withoutFlags(rest), Infinity, (word) =>
    vocabulary.isA('session', word),
  );
  const [session, ...also] = sessions;
  return { session, also, text: withoutFlags(text), ...flags };
}

export const SEND_VERBS: Verb[] = [
  {
    words: ['send', '发送'],
    help: 'help-send',
    takesText: true,
    parse: (rest, vocabulary) =>
      orHeldWords('text', proposing(proposeSend, parseSend(rest, vocabulary))),
    forWords(text, vocabulary) {
      const rest = addressed(text, vocabulary);
      return proposingWords(rest === undefined ? { text } : parseSend(rest, vocabulary));
    },
  },
];
