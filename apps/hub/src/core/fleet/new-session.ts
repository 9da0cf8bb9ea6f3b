import { posix } from 'node:path';
import { newLocalId, sessionId, shortId } from '#protocol';
import { snippet } from '#text';

/** Makes the id and the label of a session that does not exist yet. */
export function newSession(
  host: string,
  { cwd, worktree }: { cwd: string; worktree?: string },
  idPrefix: string | undefined,
): { localId: string; session: string; label: string } {
  const localId = newLocalId(idPrefix);
  const words = [posix.basename(cwd), worktree].flatMap((each) => (each ? snippet(each, 40) : []));
  return {
    localId,
    session: sessionId(host, localId),
    label: `${sessionId(host, shortId(localId))} (${words.join(' · ')})`,
  };
}
