import { phrase } from '#phrases';
import { shellQuoted } from '#processes';
import type { Phrase } from '#protocol';

/** Only flags' names and plain words are shown: a longer value may be a secret. */
export function addedFlagsNotes(flags: readonly string[]): Phrase[] {
  const shown = flags.map((word) =>
    /^[\w=-]{0,40}$/.test(word) && !/\d{3}/.test(word)
      ? shellQuoted(word)
      : word.replace(/^(--[\w-]+=|[A-Z_]+=)?.*/s, '$1…'),
  );
  return shown.length > 0 ? [phrase('host-adds-flags', { flags: shown.join(' ') })] : [];
}
