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
  constructor(
    readonly language: Language,
    /** By default, times are told in this machine's zone. */
    private readonly clock: Pick<Intl.DateTimeFormatOptions, 'timeZone' | 'timeZoneName'> = {},
  ) {}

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

  /** It names the day too, unless that is today. */
  time(at: number): string {
    const { language, clock } = this;
    const dayOf = (ms: number): string => new Date(ms).toLocaleDateString('en', clock);
    const day = dayOf(at) !== dayOf(Date.now()) && ({ month: 'short', day: 'numeric' } as const);
    return new Date(at).toLocaleString(language, {
      ...clock,
      ...day,
      hour: '2-digit',
      minute: '2-digit',
      hourCycle: 'h23',
    });
  }

  age(since: number): string {
    return this.duration(Date.now() - since);
  }
}
