import type { Session } from '#protocol';
import { snippet } from '#text';
import { table, voice } from './output.js';

export function sessionTable(sessions: Session[]): Promise<string> {
  return table(
    ['#', 'SESSION', 'NAME', 'PROJECT', 'STATUS', 'AGE', 'TASK'],
    sessions.map(({ handle, name, project, status, updatedAt, lastSeenAt, task }, index) => [
      index + 1,
      handle,
      snippet(name, 24),
      snippet(project, 20),
      status,
      voice.age((status === 'offline' && lastSeenAt) || updatedAt),
      snippet(task ?? '', 80),
    ]),
  );
}
