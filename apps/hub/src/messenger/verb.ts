import type { Intent, SessionFilter } from '#protocol';

/** What a line of the grammar can mean. It is never a Decision. */
export type Command = Intent | { kind: 'help' } | { kind: 'more' };

/** What the words of this person's fleet mean, so that `list box2` needs no `host=`. */
export type Vocabulary = (word: string) => SessionFilter | undefined;

export interface Verb {
  /** English first; all are folded. */
  readonly words: readonly string[];
  /** How to write it and what it does, in English and in Chinese. */
  readonly help: readonly [string, string];
  /** `rest` is as written. Gives nothing unless every part of it is understood. */
  parse(rest: string, vocabulary: Vocabulary): Command | undefined;
}
