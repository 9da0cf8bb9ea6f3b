export const HOST_NAME = /^[a-z0-9][a-z0-9._-]{0,39}$/;
export const PERSON_NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,39}$/u;

/** A code starts with a letter and a digit, so that no word after "yes" or "no" is taken for one. */
export const CODE = /^[a-z][0-9][a-z0-9]{2,10}$/;

export function sessionId(host: string, localId: string): string {
  return `${host}:${localId}`;
}

/** A host's name alone, which is the target of an action that has no session, has an empty `localId`. */
export function splitSessionId(id: string): { host: string; localId: string } {
  const colon = id.includes(':') ? id.indexOf(':') : id.length;
  return { host: id.slice(0, colon), localId: id.slice(colon + 1) };
}

/** Case and full-width forms carry no meaning in verbs, names and ids. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

/** The part of git's rules that also makes a good name for a folder. */
export const BRANCH_NAME =
  /^(?!HEAD$|.*(\.\.|\.lock(\/|$)|\.$))(?=.{1,100}$)[\p{L}\p{N}][\p{L}\p{N}._-]*(\/[\p{L}\p{N}][\p{L}\p{N}._-]*)*$/u;

/** Of a preset or a check. */
export const SHORT_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,39}$/u;

/** This is what `HOST_NAME` and `PERSON_NAME` allow. */
export const NAME_RULE = 'up to 40 letters, digits, dots, dashes and underscores';

const ID_TIME_BITS = 2n ** 48n - 1n;

/**
 * Makes an agent's own id for a new session, which is a UUID unless the agent has a prefix. Such an
 * agent sorts its sessions by id, so the prefix is followed by the time counted downward.
 */
export function newLocalId(prefix?: string): string {
  const uuid = crypto.randomUUID();
  if (!prefix) return uuid;
  const time = ~(BigInt(Date.now()) << 12n) & ID_TIME_BITS;
  return prefix + time.toString(16).padStart(12, '0') + uuid.replaceAll('-', '').slice(-14);
}

/** Returns the prefix that `newLocalId` was given for this id. */
export function idPrefixOf(localId: string): string | undefined {
  return /^[a-z]+_/.exec(localId)?.[0];
}

/** A UUID of version 7 begins with the time, and so does an id with a prefix. */
const BEGINS_WITH_TIME = /^([0-9a-f]{8}-[0-9a-f]{4}-7|[a-z]+_)/i;

/** Gives the part of an id that people see and type: its start, or its end if the start is a time. */
export function shortId(localId: string, length = 8): string {
  if (!BEGINS_WITH_TIME.test(localId)) return localId.slice(0, length);
  // The longer form begins with the shorter, so that what people have seen stays a prefix of it.
  return (localId.slice(-8) + localId.slice(-length, -8)).toLowerCase();
}

/** A project is named after its directory, less the ending that a bare repository has. */
export function projectName(directory: string): string {
  return /([^/]+?)(\.git)?\/*$/.exec(directory)?.[1] ?? directory;
}

/** A worktree that agentmesh makes for this branch has a folder of this name. */
export function folderOfBranch(branch: string): string {
  return branch.replaceAll('/', '-');
}
