import type { PlainPhraseKey } from '#phrases';
import type { RequestDecision } from '#protocol';
import type { Command } from './command.js';

/** It knows the words of this person's fleet, so that `list box2` needs no `host=`. */
export interface Vocabulary {
  filterFor(
    word: string,
  ): { host?: string; owner?: string; agent?: string; project?: string } | undefined;
  /** It looks on that host, or else on the current session's. */
  isDirectory(word: string, host: string | undefined): boolean;
  isAgent(word: string): boolean;
  /** It tells whether the word names a thing of a kind that a feature has taught the messenger. */
  isA(kind: string, word: string): boolean;
  /** It is true when nothing else could make sense of the message, so a command may take a guess. */
  readonly isLastResort: boolean;
  /** The model wrote the line, so it is a command however much it reads like a sentence. */
  readonly isModelLine?: boolean;
}

/** `rest` is as written. It gives nothing unless every part of that is understood. */
export type Parser = (rest: string, vocabulary: Vocabulary) => Command | undefined;

export interface Verb {
  /** They are folded, and the English one comes first. */
  readonly words: readonly string[];
  /** It says how to write the verb and what it does. It is absent if another verb's covers it. */
  readonly help?: PlainPhraseKey;
  /** People try these for it. They get it as a suggestion, since each may also begin a sentence. */
  readonly mistakenFor?: readonly string[];
  readonly parse: Parser;
  /** Free text follows it, so in Chinese, which needs no space, only a target shows that it is a command. */
  readonly takesText?: boolean;
  /** It is tried on a message that starts with no verb at all. */
  readonly parseUnmarked?: Parser;
  /** One verb takes words that are no command, where there is no model to read them. */
  readonly forWords?: (text: string, vocabulary: Vocabulary) => Command;
  /** For each kind of decision on a worker's request, one verb turns it into a command. */
  readonly forDecision?: (decision: RequestDecision) => Command | undefined;
}
