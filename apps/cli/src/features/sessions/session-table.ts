import type { Session } from '#protocol';
import { snippet } from '#text';
import { table, voice } from '../../core/output.js';

/** A table that is redrawn has no numbers, since its rows move while a person types one. */
export function sessionTable(sessions: Session[], style?: 'numbered'): Promise<string> {
  return table(
    [...(style ? ['#'] : []), 'SESSION', 'NAME', 'PROJECT', 'STATUS', 'AGE', 'TASK'],
    sessions.map(({ handle, name, project, status, updatedAt, lastSeenAt, task }, index) => [
      ...(style ? [index + 1] : []),
      handle,
      snippet(name, 24),
      snippet(project, 20),
      status,
      voice.age((status === 'offline' && lastSeenAt) || updatedAt),
      snippet(task ?? '', 80),
    ]),
  );
}
