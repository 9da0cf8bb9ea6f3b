import { problemOf, type Session } from '#protocol';
import { snippet } from '#text';
import {
  describeProblem,
  hasBackgroundWork,
  isToldByProblem,
  promptBesideTitle,
  titleOf,
  todoProgress,
} from '#wording';
import { table, voice } from '../../core/output.js';

const TITLE_CHARS = 32;

/** A table that is redrawn has no numbers, since its rows move while a person types one. */
export function sessionTable(sessions: Session[], style?: 'numbered'): Promise<string> {
  return table(
    [...(style ? ['#'] : []), 'SESSION', 'NAME', 'PROJECT', 'STATUS', 'AGE', 'TASK'],
    sessions.map((session, index) => {
      const { handle, project, status, updatedAt, lastSeenAt } = session;
      const title = snippet(titleOf(session), TITLE_CHARS);
      // A prompt that is the title too is repeated only if the title had no room for it.
      const task = title.endsWith('…') ? session.task : promptBesideTitle(session);
      return [
        ...(style ? [index + 1] : []),
        handle,
        title,
        snippet(project, 20),
        statusOf(session),
        voice.age((status === 'offline' && lastSeenAt) || updatedAt),
        snippet(task ?? '', 80),
      ];
    }),
  );
}

function statusOf(session: Session): string {
  const problem = problemOf(session);
  return [
    !(problem && isToldByProblem(session)) && session.status,
    hasBackgroundWork(session) && voice.say('in-background'),
    session.cutOff && 'in mid-turn',
    problem ? describeProblem(voice, problem) : todoProgress(voice, session.todos),
  ]
    .filter(Boolean)
    .join(', ');
}
