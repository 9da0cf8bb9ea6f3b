import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { adapterNamed } from '#agents';
import { sessionId } from '#protocol';
import { snippet } from '#text';

/** The id and the label of a session that does not exist yet. */
export function newSession(
  host: string,
  { agent, cwd, worktree }: { agent: string; cwd: string; worktree?: string },
): { localId: string; session: string; label: string } {
  const localId = adapterNamed(agent)?.launching?.newId?.() ?? randomUUID();
  const words = [posix.basename(cwd), worktree].flatMap((each) => (each ? snippet(each, 40) : []));
  return {
    localId,
    session: sessionId(host, localId),
    label: `${sessionId(host, localId.slice(0, 8))} (${words.join(' · ')})`,
  };
}
