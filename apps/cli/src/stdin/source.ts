import { fstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { processes } from '#processes';

type Source =
  /** A terminal, /dev/null or an empty file. */
  | 'none'
  /** A pipeline or a redirection that was made for this command. */
  | 'own'
  /** The program that ran this one holds the other end, and may never write to it or close it. */
  | 'caller'
  /** The calling script's own input, as in a `while read` loop or under cron. */
  | 'shared'
  /** It may be either this command's or a script's. */
  | 'unclear';

/** Whose standard input this is. Only Linux shows a parent's descriptors, and only its user's own. */
export async function sourceOfStdin(): Promise<Source> {
  const own = fstatSync(0);
  if (own.isCharacterDevice() || (own.isFile() && own.size === 0)) return 'none';
  const caller = (await processes.ancestors(process.pid)).find(({ pid }) => !isWrapper(pid));
  const folder = `/proc/${caller?.pid ?? 1}/fd`;
  const isSame = (fd: string): boolean => {
    const theirs = statSync(`${folder}/${fd}`, { throwIfNoEntry: false });
    return theirs?.dev === own.dev && theirs.ino === own.ino;
  };
  try {
    const held = readdirSync(folder).filter(isSame);
    if (held.includes('0')) return own.isFile() && isAtStart() ? 'unclear' : 'shared';
    return held.length > 0 || own.isSocket() ? 'caller' : 'own';
  } catch {
    return 'unclear';
  }
}

/** Such as `timeout` or `npx`, which hands on both its arguments and its input. */
function isWrapper(pid: number): boolean {
  const own = process.argv.slice(2);
  return isDeepStrictEqual(processes.launch(pid)?.args.slice(-own.length), own);
}

/** dash redirects its own input while a command runs, so `< log` there looks shared, but unread. */
function isAtStart(): boolean {
  return /^pos:\s*0$/m.test(readFileSync('/proc/self/fdinfo/0', 'utf8'));
}
