import type { Voice } from '#phrases';
import type { Session } from '#protocol';
import { snippet } from '#text';
import { standingOf } from '#wording';
import type { Reply } from './reply.js';

/** A list and not a table, because a table does not fit a phone. */
export const listReply: Reply<'list'> = ({ voice }, listing, intent) => {
  const { sessions, firstRow, remaining, current } = listing;
  if (sessions.length === 0) {
    const isFiltered = Object.keys(intent.filter).length > 0;
    return {
      text: voice.say(
        intent.continued ? 'nothing-more' : isFiltered ? 'list-no-match' : 'list-empty',
      ),
    };
  }
  const footer = [
    sessions.some(({ id }) => id === current)
      ? voice.say('list-current')
      : voice.say('list-hint', { row: firstRow }),
    ...(remaining > 0 ? [voice.say('list-more', { count: remaining })] : []),
  ];
  return {
    text: `${listRows(voice, sessions, firstRow, current)}\n\n${footer.join(' ')}`,
    more: remaining > 0 ? { ...intent, continued: true } : undefined,
  };
};

export function listRows(
  voice: Voice,
  sessions: Session[],
  firstRow: number,
  current?: string,
): string {
  return sessions
    .map((session, index) =>
      row(voice, session, `${firstRow + index}. ${session.id === current ? '▶ ' : ''}`),
    )
    .join('\n');
}

function row(voice: Voice, session: Session, lead: string): string {
  const { handle, project, name, task } = session;
  const heading = `${lead}${session.pinned ? '📌 ' : ''}${handle} · ${snippet(project, 24)} · ${standingOf(voice, session)}`;
  const about = [name !== project && snippet(name, 24), task && `“${snippet(task, 60)}”`].filter(
    Boolean,
  );
  return about.length > 0 ? `${heading}\n    ${about.join(' ')}` : heading;
}
