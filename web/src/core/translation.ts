import { computed } from 'vue';
import { translate, Voice, type KeyAndValues, type PhraseTable } from '#phrases';
import { SHARED_PHRASES } from './phrases.js';
import { language } from './state/preferences.js';

type Shared = typeof SHARED_PHRASES;
type Translator<Table extends PhraseTable> = <Key extends keyof Table>(
  ...args: KeyAndValues<Table, Key>
) => string;

/** It says the phrases that the console has in common with the hub and the CLI. */
export const voice = computed(() => new Voice(language.value));

/** A feature's translator knows the shared phrases too. Repeating one of their keys does not compile. */
export function translator<const Own extends PhraseTable>(
  own: Own & { [Key in keyof Shared]?: never },
): Translator<Own & Shared> {
  const table: PhraseTable = { ...SHARED_PHRASES, ...own };
  return (...[key, values]) => translate(language.value, table[key as string]!, values);
}

export const t = translator({});
