import type { Voice } from '#phrases';
import type { Session } from '#protocol';
import { snippet, type Choices, type Line } from '#text';
import { standingOf } from '#wording';

/** It is a list and not a table, because a table does not fit a phone. */
export function listRows(
  voice: Voice,
  sessions: Session[],
  firstRow: number,
  current?: string,
): Line[] {
  const rows = sessions.map((session, index) =>
    row(voice, session, `${firstRow + index}. ${session.id === current ? '▶ ' : ''}`),
  );
  return [...rows, choiceAmong(sessions)];
}

/** A choice holds the whole id, since a row's number means another session after the next list. */
export function choiceAmong(sessions: Session[]): Choices {
  return { choices: sessions.map(({ id }) => `use ${id}`) };
}

function row(voice: Voice, session: Session, lead: string): string {
  const { handle, project, name, task } = session;
  const heading = `${lead}${session.pinned ? '📌 ' : ''}${handle} · ${snippet(project, 24)} · ${standingOf(voice, session)}`;
  const about = [name !== project && snippet(name, 24), task && `“${snippet(task, 60)}”`].filter(
    Boolean,
  );
  return about.length > 0 ? `${heading}\n    ${about.join(' ')}` : heading;
}
