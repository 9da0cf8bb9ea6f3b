import { LIMITS, type Phrase } from '#protocol';
import { translationOf, type PhraseKey } from './catalogue.js';
import { phrase, render, type PhraseArgs } from './phrase.js';

/** A refusal is a failure that the user must know of. Its one line gives the cause and the remedy. */
export class Refusal<Key extends PhraseKey = PhraseKey> extends Error {
  readonly reason: Phrase;

  constructor(...args: PhraseArgs<Key>) {
    const reason = phrase<Key>(...args);
    super(render('en', reason));
    this.reason = reason;
  }

  /** This revives one that came over the wire or out of the store. */
  static from({ key, values }: Phrase): Refusal {
    return new Refusal(...([key, values] as PhraseArgs<PhraseKey>));
  }

  static reasonFor(error: unknown): Phrase {
    if (error instanceof Refusal) return error.reason;
    if (/^(ENOSPC|SQLITE_FULL)$/.test(String((error as { code?: string })?.code)))
      return phrase('disk-full');
    const cause = error instanceof Error ? error.message : String(error);
    return phrase('unexpected', { cause: cause.slice(0, 300) });
  }
}

/** A 409 says that the request was understood, but cannot be met as things are. */
export function httpStatusOf({ key }: Phrase): number {
  return translationOf(key)?.[2] ?? 409;
}

export function assertWithinLimit(text: string): void {
  const bytes = new TextEncoder().encode(text).length;
  if (bytes > LIMITS.textBytes) throw new Refusal('text-too-long', { kb: Math.ceil(bytes / 1024) });
}
