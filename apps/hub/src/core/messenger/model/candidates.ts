import { fold, type Session } from '#protocol';
import { idBegins } from '../../fleet/session-reference.js';

/** The conversation gives these hints of which session is meant. */
export interface Hints {
  readonly current?: string;
  readonly lastMentioned?: string;
  /** This is the last list that the person was shown. */
  readonly rows: readonly string[];
}

const FILLER = new Set(
  'the and for one that this with what how why does did has have its are was you can tell ask doing going please session'.split(
    ' ',
  ),
);
const MOST_TERMS = 24;

/** The likeliest session comes first, and only these are shown to the model. */
export function rankSessions(
  sessions: Iterable<Session>,
  request: string,
  hints: Hints,
  count: number,
): Session[] {
  const terms = termsIn(request);
  const scored: { session: Session; score: number }[] = [];
  for (const session of sessions)
    scored.push({ session, score: match(session, terms) + standing(session, hints) });
  return scored
    .sort((a, b) => b.score - a.score || b.session.updatedAt - a.session.updatedAt)
    .slice(0, count)
    .map(({ session }) => session);
}

/** A term is a word less its plural "s", or in Chinese, which has no spaces, any two characters. */
export function termsIn(request: string): string[] {
  const text = fold(request);
  const words = (text.match(/[a-z0-9][a-z0-9_.-]*[a-z0-9]/g) ?? []).filter(
    (word) => !FILLER.has(word),
  );
  const pairs = [...text.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair]) => pair!);
  return [...new Set([...words.map((word) => word.replace(/(?<=\w{4})s$/, '')), ...pairs])].slice(
    0,
    MOST_TERMS,
  );
}

export function match(session: Session, terms: string[]): number {
  const { host, owner, agent, status, name, project, branch, title, task } = session;
  const names = `${name} ${project}`.toLowerCase();
  const work = `${branch ?? ''} ${title ?? ''} ${task ?? ''}`.toLowerCase();
  let score = 0;
  for (const term of terms) {
    const isShort = /^[a-z]{2}$/.test(term);
    if (term.length >= 4 && idBegins(session, term)) score += 30;
    if (isShort ? project === term : names.includes(term)) score += 10;
    if (term === host || term === owner || term === agent || term === status) score += 6;
    if (!isShort && work.includes(term)) score += 4;
  }
  return score;
}

function standing(
  { id, status, headless }: Session,
  { current, lastMentioned, rows }: Hints,
): number {
  if (id === current || id === lastMentioned) return 100;
  const liveliness = status === 'ended' || headless ? -3 : status === 'waiting' ? 2 : 0;
  return liveliness + (rows[0] === id || rows[1] === id || rows[2] === id ? 3 : 0);
}
