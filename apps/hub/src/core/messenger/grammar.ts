import { distance } from 'fastest-levenshtein';
import { fold, type RequestDecision } from '#protocol';
import { hasChinese } from '#text';
import { isTarget, tidy } from './arguments.js';
import type { Command } from './command.js';
import type { Verb, Vocabulary } from './verb.js';

/** This matches the first word, and the colon or white space after it. */
const FIRST_WORD = /^[/／]?([^\s:：]+)[:：]?\s*/;

/** The grammar holds the verbs of all features, in the order that `help` lists them. */
export class Grammar {
  private readonly byWord = new Map<string, Verb>();
  private readonly chineseWords: string[];

  constructor(readonly verbs: readonly Verb[]) {
    for (const verb of verbs)
      for (const word of verb.words) {
        if (this.byWord.has(word)) throw new Error(`Two verbs are written "${word}".`);
        this.byWord.set(word, verb);
      }
    this.chineseWords = [...this.byWord.keys()]
      .filter(hasChinese)
      .sort((a, b) => b.length - a.length);
  }

  /** It gives nothing for a message that is not, in every part, a command. */
  parse(message: string, vocabulary: Vocabulary): Command | undefined {
    const text = message.trim();
    const [taken = '', first = ''] = FIRST_WORD.exec(text) ?? [];
    const verb = this.byWord.get(fold(first)) ?? this.byWord.get(tidy(first));
    if (verb) return verb.parse(text.slice(taken.length), vocabulary);
    const word = this.chineseWords.find((each) => text.startsWith(each));
    if (word)
      return this.parseUnspaced(this.byWord.get(word)!, text.slice(word.length), vocabulary);
    return this.verbs.map(({ parseUnmarked }) => parseUnmarked?.(text, vocabulary)).find(Boolean);
  }

  commandFor(decision: RequestDecision): Command {
    return this.verbs.map(({ forDecision }) => forDecision?.(decision)).find(Boolean)!;
  }

  commandForWords(text: string, vocabulary: Vocabulary): Command {
    return this.verbs.find(({ forWords }) => forWords)!.forWords!(text.trim(), vocabulary);
  }

  verbOf(word: string): Verb | undefined {
    return this.byWord.get(word);
  }

  /** It gives the message with each verb that its first word may have been meant for. */
  respellings(message: string): string[] {
    const text = message.trim();
    const [taken = '', first = ''] = FIRST_WORD.exec(text) ?? [];
    const word = tidy(first);
    const meant = this.verbs.flatMap(({ words, mistakenFor }) =>
      mistakenFor?.includes(word) ? [words[0]!] : words.filter((each) => isTypoOf(word, each)),
    );
    return meant.map((verb) => `${verb} ${text.slice(taken.length)}`.trim());
  }

  /** Chinese needs no space after a verb, but then "查看一下进度" must not name a session. */
  private parseUnspaced(verb: Verb, rest: string, vocabulary: Vocabulary): Command | undefined {
    const command = verb.parse(rest, { ...vocabulary, isLastResort: false });
    if (verb.takesText) return isTarget(tidy(rest.split(/\s/)[0]!)) ? command : undefined;
    const session = command?.input.session as string | undefined;
    const isSentence = session && hasChinese(session[0]!) && !vocabulary.filterFor(session);
    return isSentence ? undefined : command;
  }
}

/** Short words, and all Chinese ones, are too near each other to guess at. */
function isTypoOf(word: string, verb: string): boolean {
  if (verb.length < 4 || hasChinese(verb) || word.length > verb.length + 2) return false;
  const letters = (each: string): string => each.split('').sort().join('');
  const most = verb.length >= 7 || letters(word) === letters(verb) ? 2 : 1;
  return word !== verb && distance(word, verb) <= most;
}
