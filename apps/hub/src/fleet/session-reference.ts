import { fold, type Session } from '#protocol';
import { labelOf, Refusal } from '#text';

const CANDIDATES_SHOWN = 8;

/**
 * The one session that a person means by an id, a prefix, a name, a project or a host, each with
 * or without `host:` before it. Where more than one fits, nothing is picked.
 */
export function resolveSession(reference: string, visible: Iterable<Session>): Session {
  const wanted = fold(reference).trim().replace(/^@/, '');
  const [, host, rest] = /^([^:]+):(.*)$/.exec(wanted) ?? [];
  const all = [...visible];
  const onHost = all.filter((session) => session.host === host);
  const [pool, part] = onHost.length > 0 ? [onHost, rest!] : [all, wanted];

  const exact = pool.filter(({ localId }) => localId.toLowerCase() === part);
  if (exact.length === 1) return exact[0]!;

  const byPrefix = pool.filter(({ localId }) => part && localId.toLowerCase().startsWith(part));
  const byName = pool.filter(({ name }) => fold(name) === part);
  const byProject = pool.filter(({ project }) => fold(project) === part);
  const byHost = all.filter((session) => session.host === wanted.replace(/:$/, ''));
  // A name outlives `/clear`, so the sessions that a worker left behind do not compete with it.
  const inWords = [byName, byProject, byHost];
  const named = [...inWords.map((found) => found.filter(isLive)), ...inWords].find(
    (found) => found.length > 0,
  );
  const matches = [...new Set([...byPrefix, ...(named ?? [])])];
  if (matches.length === 1) return matches[0]!;
  if (matches.length === 0) throw new Refusal('session-unknown', { reference });

  const shown = matches.slice(0, CANDIDATES_SHOWN).map(labelOf);
  throw new Refusal('session-ambiguous', {
    reference,
    count: matches.length,
    candidates: shown.join(', ') + (matches.length > shown.length ? ', …' : ''),
  });
}

function isLive({ status }: Session): boolean {
  return status !== 'ended';
}
