import type { Language, Phrase } from '#protocol';
import { oneLine } from '#text';
import { translationOf, type Catalogue, type PhraseKey } from './catalogue.js';
import { translate, type KeyAndValues } from './translation.js';

export type PhraseArgs<Key extends PhraseKey> = KeyAndValues<Catalogue, Key>;
/** Such a phrase needs no values. */
export type PlainPhraseKey = {
  [Key in PhraseKey]: PhraseArgs<Key> extends [Key] ? Key : never;
}[PhraseKey];

export function phrase<Key extends PhraseKey>(...[key, values]: PhraseArgs<Key>): Phrase {
  return { key, values };
}

export function render(language: Language, { key, values }: Phrase): string {
  const translation = translationOf(key);
  return translation ? translate(language, translation, values) : oneLine(key);
}

/** A voice says phrases in one language. */
export class Voice {
  constructor(readonly language: Language) {}

  say<Key extends PhraseKey>(...args: PhraseArgs<Key>): string {
    return render(this.language, phrase<Key>(...args));
  }

  tell(...phrases: Phrase[]): string {
    return phrases
      .map((each) => render(this.language, each))
      .join(this.language === 'zh' ? '' : ' ');
  }

  /** It is rounded to the largest unit that fits. */
  duration(ms: number): string {
    const seconds = Math.max(0, Math.round(ms / 1000));
    if (seconds < 60) return this.say('seconds', { n: seconds });
    if (seconds < 3600) return this.say('minutes', { n: Math.round(seconds / 60) });
    if (seconds < 86_400) return this.say('hours', { n: Math.round(seconds / 3600) });
    return this.say('days', { n: Math.round(seconds / 86_400) });
  }

  age(since: number): string {
    return this.duration(Date.now() - since);
  }
}
