import { fold } from '#protocol';
import { hasChinese } from '#text';
import { isTarget, tidy } from './arguments.js';
import type { Command, Vocabulary } from './verb.js';
import { VERBS } from './verbs.js';
import { parseSchedule } from './work-verbs.js';

const BY_WORD = new Map(VERBS.flatMap((verb) => verb.words.map((word) => [word, verb] as const)));
const CHINESE_WORDS = [...BY_WORD.keys()].filter(hasChinese).sort((a, b) => b.length - a.length);

/** The first word, and the colon or white space after it. */
const FIRST_WORD = /^[/／]?([^\s:：]+)[:：]?\s*/;

/** Gives nothing for a message that is not, in every part, a command. */
export function parseCommand(message: string, vocabulary: Vocabulary): Command | undefined {
  const text = message.trim();
  const [taken = '', first = ''] = FIRST_WORD.exec(text) ?? [];
  const verb = BY_WORD.get(fold(first)) ?? BY_WORD.get(tidy(first));
  if (verb) return verb.parse(text.slice(taken.length), vocabulary);

  // Chinese needs no space after a verb, but then "查看一下进度" must not name a session.
  const word = CHINESE_WORDS.find((each) => text.startsWith(each));
  if (!word) return parseSchedule(text, vocabulary);
  const rest = text.slice(word.length);
  const command = BY_WORD.get(word)!.parse(rest, { ...vocabulary, isLastResort: false });
  if (
    command?.kind === 'send' ||
    command?.kind === 'ask' ||
    (command?.kind === 'mark' && command.name)
  ) {
    return isTarget(tidy(rest.split(/\s/)[0]!)) ? command : undefined;
  }
  const session = command && 'session' in command ? command.session : undefined;
  const isSentence = session && hasChinese(session[0]!) && !vocabulary.filterFor(session);
  return isSentence ? undefined : command;
}
