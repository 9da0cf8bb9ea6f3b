import { fold, type Session } from '#protocol';
import { namesOf } from '../../fleet/session-reference.js';
import type { Command } from '../command.js';
import { match, termsIn } from './candidates.js';

/** It gives the command with each session that it names replaced by what `change` gives. */
export function withReferences(command: Command, change: (reference: string) => string): Command {
  const input = { ...command.input };
  for (const [name, field] of Object.entries(command.intent?.input ?? {})) {
    const value = input[name] as string | string[] | undefined;
    if (field.type === 'text' && field.namesSession && value)
      input[name] = Array.isArray(value) ? value.map(change) : change(value);
  }
  return { ...command, input };
}

/**
 * The rivals of a session are the live others that have the name that the person used, and fit the
 * rest of their words as well. A model that picks among those has only guessed.
 */
export function rivalsOf(picked: Session, others: Session[], request: string): Session[] {
  const text = fold(request);
  const used = wordsFor(picked).filter((name) => hasWord(text, name));
  if (used.length === 0) return [];
  const terms = termsIn(used.reduce((rest, name) => rest.replaceAll(name, ' '), text));
  return others.filter(
    (other) =>
      other.status !== 'ended' &&
      used.every((name) => wordsFor(other).includes(name)) &&
      match(other, terms) >= match(picked, terms),
  );
}

function wordsFor(session: Session): string[] {
  return [...namesOf(session), session.host];
}

/** Chinese has no spaces, so only a Latin letter or a digit beside it makes it part of another word. */
function hasWord(text: string, word: string): boolean {
  const escaped = word.replace(/[^\w\u0080-\uffff]/g, '\\$&');
  return new RegExp(`(?<![\\w-])${escaped}(?![\\w-])`).test(text);
}
