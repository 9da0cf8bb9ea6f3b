import { byUrgency, needsPerson, type Session, type Status } from '#protocol';
import { matcherFor } from '../../core/state/matching.js';

export interface BoardFilter {
  text: string;
  status: Status | '';
  host: string;
  owner: string;
}

export interface Group {
  name: string;
  size: number;
  rows: Session[];
}

const DAY_MS = 86_400_000;
/** The widest window also shows what was hidden, and headless runs. */
const EVERYTHING_DAYS = 1000;

export function filtered(
  sessions: Iterable<Session>,
  { text, status, host, owner }: BoardFilter,
  days: number,
): Session[] {
  const matches = matcherFor(text);
  const since = Date.now() - days * DAY_MS;
  const isListed = (session: Session): boolean =>
    days > EVERYTHING_DAYS ||
    (!session.hidden &&
      (!!session.pinned ||
        needsPerson(session) ||
        (!session.headless && (session.status !== 'ended' || session.updatedAt > since))));
  return [...sessions].filter(
    (session) =>
      isListed(session) &&
      (!status || session.status === status) &&
      (!host || session.host === host) &&
      (!owner || session.owner === owner) &&
      matches(session),
  );
}

/** Groups keep their place by name, so that the page does not jump as statuses change. */
export function grouped(sessions: Session[], by: 'host' | 'owner' | 'project'): Group[] {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return [...Map.groupBy(sessions, (session) => session[by])]
    .map(([name, rows]) => ({ name, size: rows.length, rows }))
    .sort((a, b) => compare(a.name, b.name));
}

export function firstRows(groups: Group[], limit: number): Group[] {
  let left = limit;
  return groups.flatMap((group) => {
    const rows = left > 0 ? group.rows.sort(byUrgency).slice(0, left) : [];
    left -= rows.length;
    return rows.length > 0 ? [{ ...group, rows }] : [];
  });
}
