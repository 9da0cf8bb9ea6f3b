import { folderOfBranch, newLocalId, projectName, sessionId, shortId } from '#protocol';
import { labelOf, withId, wordFor } from '#wording';

interface Planned {
  readonly host: string;
  readonly agent: string;
  readonly cwd: string;
  readonly name?: string;
  readonly worktree?: string;
}

/** Makes the id and the label of a session that does not exist yet. */
export function newSession(
  { host, agent, cwd, name, worktree }: Planned,
  idPrefix: string | undefined,
  isShared: (word: string) => boolean,
): { localId: string; session: string; label: string } {
  const localId = newLocalId(idPrefix);
  const [handle, project] = [sessionId(host, shortId(localId)), projectName(cwd)];
  const place = worktree ? { cwd: folderOfBranch(worktree), projectPath: cwd } : { cwd };
  const planned = { host, agent, handle, project, name: name ?? '', ...place };
  const label = labelOf(isShared(wordFor(planned)) ? withId(planned) : planned);
  return { localId, session: sessionId(host, localId), label };
}
