import type { Voice } from '#phrases';
import type { Session } from '#protocol';
import { snippet, type Choices, type Line } from '#text';
import { promptBesideTitle, standingOf, titleOf, todoProgress } from '#wording';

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
  const { handle, project, pinned, todos } = session;
  const [title, task] = [titleOf(session), promptBesideTitle(session)];
  const facts = [
    handle,
    snippet(project, 24),
    standingOf(voice, session),
    todoProgress(voice, todos),
  ];
  return [
    `${lead}${pinned ? '📌 ' : ''}${facts.filter(Boolean).join(' · ')}`,
    title !== project && snippet(title, task ? 35 : 60),
    task && `“${snippet(task, 60)}”`,
  ]
    .filter(Boolean)
    .join('\n    ');
}
