import { proposeSend } from '#features/send';
import type { InputOf } from '#protocol';
import { DASHES, targetsAndText } from '../../core/messenger/arguments.js';
import { orHeldWords, proposing } from '../../core/messenger/command.js';
import type { Verb, Vocabulary } from '../../core/messenger/verb.js';
import { addressed, proposingWords } from './plain-words.js';

const SWITCHES = {
  now: 'now',
  立即: 'now',
  text: 'asText',
  文字: 'asText',
  interrupt: 'interrupt',
  打断: 'interrupt',
  force: 'force',
  强制: 'force',
} as const;
const SEND_FLAG = new RegExp(
  `^${DASHES}(${Object.keys(SWITCHES).join('|')}|check[=\\s]+\\S+)(?:\\s+|$)`,
  'i',
);

/** Flags may come before or after the targets, but not inside the text. */
export function parseSend(rest: string, vocabulary: Vocabulary): InputOf<typeof proposeSend> {
  const flags: Omit<InputOf<typeof proposeSend>, 'text'> = {};
  const withoutFlags = (written: string): string => {
    let text = written;
    for (let found; (found = SEND_FLAG.exec(text)); text = text.slice(found[0].length)) {
      const [, flag] = found;
      if (/^check/i.test(flag!)) flags.check = flag!.replace(/^check[=\s]+/i, '');
      else flags[SWITCHES[flag!.toLowerCase() as keyof typeof SWITCHES]] = true;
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
