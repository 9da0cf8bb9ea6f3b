import type { SessionFilter } from '#features/sessions';
import type { OldIntent } from '../conductor/old-intents.js';

/** What a line of the grammar can mean. It is never a Decision. */
export type Command = OldIntent | { kind: 'help' } | { kind: 'more' } | { kind: 'apply' };

/** What the words of this person's fleet mean, so that `list box2` needs no `host=`. */
export interface Vocabulary {
  filterFor(word: string): SessionFilter | undefined;
  /** On that host, or else on the current session's. */
  isDirectory(word: string, host: string | undefined): boolean;
  isAgent(word: string): boolean;
  isPreset(word: string): boolean;
  /** True when nothing else could make sense of the message, so a command may take a guess. */
  readonly isLastResort: boolean;
}

export interface Verb {
  /** English first; all are folded. */
  readonly words: readonly string[];
  /** How to write it and what it does, in English and in Chinese. Absent if another verb's covers it. */
  readonly help?: readonly [string, string];
  /** `rest` is as written. Gives nothing unless every part of it is understood. */
  parse(rest: string, vocabulary: Vocabulary): Command | undefined;
}
