import { fold } from '#protocol';
import type { Command } from './command.js';
import type { Parser } from './verb.js';

const CLOSING_PUNCTUATION = new Set(' \t\n.!?,;~。、');
/** A target is `@api` or `box2:api`, but not `note:` or an address such as `https://…`. */
const TARGET = /^(@\S+|[a-z0-9][a-z0-9._-]*:[^\s/]\S*)$/;

/** The result is folded, and has none of the punctuation that people close a message with. */
export function tidy(text: string): string {
  const folded = fold(text).trim();
  let end = folded.length;
  while (end > 0 && CLOSING_PUNCTUATION.has(folded[end - 1]!)) end--;
  return folded.slice(0, end);
}

export function wordsOf(rest: string): string[] {
  return tidy(rest).split(/\s+/).filter(Boolean);
}

export function isTarget(word: string): boolean {
  return TARGET.test(word);
}

/** It takes at most one word, which names a session. A name with spaces in it needs `@` or `host:`. */
export function optionalTarget(rest: string): { session?: string } | undefined {
  const words = wordsOf(rest);
  if (words.length === 0) return {};
  return words.length === 1 || isTarget(words[0]!) ? { session: words.join(' ') } : undefined;
}

/**
 * It splits the targets from the text that follows them, which is left exactly as written. After the
 * first, a target is `@host:session` or names a session, so that `@file` can begin the text.
 */
export function targetsAndText(
  rest: string,
  most = Infinity,
  isSession: (word: string) => boolean = () => false,
): { sessions: string[]; text: string } {
  const sessions: string[] = [];
  let text = rest;
  for (;;) {
    const [taken = '', first = ''] = /^(\S+)\s*/.exec(text) ?? [];
    const word = tidy(first).replace(/:$/, '');
    const isFurther = (): boolean =>
      /^@[^:]+:./.test(word) || (/^@./.test(word) && isSession(word));
    const isNext = sessions.length === 0 ? isTarget(word) : isFurther();
    if (!isNext || sessions.length === most) return { sessions, text };
    sessions.push(word);
    text = text.slice(taken.length);
  }
}

/** This parses a verb that takes nothing. */
export function alone(command: Command): Parser {
  return (rest) => (tidy(rest) === '' ? command : undefined);
}

/** This parses a verb that takes at most a session. */
export function targeted(make: (target: { session?: string }) => Command): Parser {
  return (rest) => {
    const target = optionalTarget(rest);
    return target && make(target);
  };
}

/** Phones turn two hyphens into a dash. */
export const DASHES = '(?:--|—|–|－－)';
