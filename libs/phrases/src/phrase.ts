import type { Language, Phrase } from '#protocol';
import { oneLine } from '#text';
import { ACCESS } from './core/access.js';
import { ACTIONS } from './core/actions.js';
import { CHAT } from './core/chat.js';
import { COMMAND_LINE } from './core/command-line.js';
import { CONTROL } from './core/control.js';
import { EXTENSIONS } from './core/extensions.js';
import { KNOWLEDGE } from './core/knowledge.js';
import { MESSENGER } from './core/messenger.js';
import { POLICY } from './core/policy.js';
import { REQUESTS } from './core/requests.js';
import { SESSIONS } from './core/sessions.js';
import { SETUP } from './core/setup.js';
import { STORE } from './core/store.js';
import { WORK } from './core/work.js';
import { translate, type KeyAndValues } from './translation.js';

/** Each phrase in English, then in Chinese. `{name}` stands for a value. */
export const PHRASES = {
  ...ACCESS,
  ...ACTIONS,
  ...CHAT,
  ...COMMAND_LINE,
  ...CONTROL,
  ...EXTENSIONS,
  ...KNOWLEDGE,
  ...MESSENGER,
  ...POLICY,
  ...REQUESTS,
  ...SESSIONS,
  ...SETUP,
  ...STORE,
  ...WORK,
} as const;

export type PhraseKey = keyof typeof PHRASES;

export type PhraseArgs<Key extends PhraseKey> = KeyAndValues<typeof PHRASES, Key>;

export function phrase<Key extends PhraseKey>(...[key, values]: PhraseArgs<Key>): Phrase {
  return { key, values };
}

export function render(language: Language, { key, values }: Phrase): string {
  // A host of a later version may send a phrase that this one does not know.
  return Object.hasOwn(PHRASES, key)
    ? translate(language, PHRASES[key as PhraseKey], values)
    : oneLine(key);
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
