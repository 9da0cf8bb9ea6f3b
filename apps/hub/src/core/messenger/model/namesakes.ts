import { fold, type Session } from '#protocol';
import type { Command } from '../verb.js';
import { match, termsIn } from './candidates.js';

/** The command, with each session that it names replaced by what `change` gives. */
export function withReferences<Given extends Command>(
  command: Given,
  change: (reference: string) => string,
): Given {
  const given: Command = command;
  if (given.kind === 'schedule')
    return { ...command, action: withReferences(given.action, change) };
  if (given.kind === 'send') return { ...command, sessions: given.sessions.map(change) };
  return 'session' in given && given.session
    ? { ...command, session: change(given.session) }
    : command;
}

/**
 * If the person used a name of this session, the live others that have it too and fit the rest of
 * their words as well. A model that picks among those has only guessed.
 */
export function rivalsOf(picked: Session, others: Session[], request: string): Session[] {
  const text = fold(request);
  const used = namesOf(picked).filter((name) => hasWord(text, name));
  if (used.length === 0) return [];
  const terms = termsIn(used.reduce((rest, name) => rest.replaceAll(name, ' '), text));
  return others.filter(
    (other) =>
      other.status !== 'ended' &&
      used.every((name) => namesOf(other).includes(name)) &&
      match(other, terms) >= match(picked, terms),
  );
}

function namesOf({ name, project, host }: Session): string[] {
  return [name, project, host].filter(Boolean).map(fold);
}

/** Chinese has no spaces, so only a Latin letter or a digit beside it makes it part of another word. */
function hasWord(text: string, word: string): boolean {
  const escaped = word.replace(/[^\w\u0080-\uffff]/g, '\\$&');
  return new RegExp(`(?<![\\w-])${escaped}(?![\\w-])`).test(text);
}
