import { splitSessionId } from '#protocol';
import type { Quote } from './quote.js';

/** A list indents each session's title and prompt. */
const QUOTED_LINE = /^([>↩]| {4}).*$/gm;
/** A label has its title in brackets, which may have brackets of its own and name another session. */
const BRACKETED = /\((?:[^()\n]|\([^()\n]*\))*\)/g;

/** The session that a quoted message is about, if the hub's own lines in it name exactly one. */
export function quotedSession(
  quote: Quote | undefined,
  isHost: (name: string) => boolean,
): string | undefined {
  const ownLines = quote?.text.replace(QUOTED_LINE, '').replace(BRACKETED, '') ?? '';
  const handles = new Set(ownLines.match(/[a-z0-9][a-z0-9._-]{0,39}:[\w-]{8,128}/g));
  const named = [...handles].filter((handle) => isHost(splitSessionId(handle).host));
  return named.length === 1 ? named[0] : undefined;
}
