import { fstatSync } from 'node:fs';
import { ancestors } from '#client';
import { processes } from '#processes';
import { holdingOf } from './descriptors.js';

type Source =
  /** It is a terminal, /dev/null or an empty file. */
  | 'none'
  /** A pipeline or a redirection was made for this command. */
  | 'own'
  /** The program that ran this one holds the other end, and may never write to it or close it. */
  | 'caller'
  /** It is the calling script's own input, as in a `while read` loop or a git hook. */
  | 'shared'
  /** It may be either this command's or a script's. */
  | 'unclear';

/** Finds out whose standard input this is. */
export async function sourceOfStdin(): Promise<Source> {
  const own = fstatSync(0);
  if (own.isCharacterDevice() || (own.isFile() && own.size === 0)) return 'none';
  const caller = await findCaller();
  const holding = caller && (await holdingOf(caller.pid).catch(() => undefined));
  if (!holding) return 'unclear';

  // fish keeps a loop's input on a spare descriptor, and itself writes what a block pipes out.
  const isFish = /^(\S*\/|-)?fish( |$)/.test(caller.command);
  const isShared = isFish ? holding.reading.length > 0 : holding.reading.includes(0);
  if (own.isFile()) {
    if (holding.isBegun && holding.reading.length > 0) return 'shared';
    // dash redirects its own input while a command runs, so `< log` there looks shared, but unread.
    return holding.reading.includes(0) ? 'unclear' : 'own';
  }
  if (isShared) return 'shared';
  return own.isSocket() || (holding.isWriting && !isFish) ? 'caller' : 'own';
}

/** The caller is the nearest ancestor that is no wrapper. A container's first process has none. */
async function findCaller(): Promise<{ pid: number; command: string } | undefined> {
  const pids = [process.ppid, ...(await ancestors()).map(({ parent }) => parent)];
  for (const pid of pids.filter(Boolean)) {
    const command = (await processes.commandOf(pid)) ?? '';
    if (!isWrapper(command)) return { pid, command };
  }
  return undefined;
}

/** A wrapper, such as `sudo`, `timeout` or `sh -c` with this command alone, only hands its input on. */
function isWrapper(command: string): boolean {
  const own = process.argv.slice(2);
  if (command.endsWith(` ${own.join(' ')}`)) return true;
  const [, script] = /^\S*sh -c (.*)$/.exec(command.replace(/'[^']*'|"[^"]*"/g, '')) ?? [];
  // `ps` does not show line ends, so a loop is known by its last word.
  return !!script?.includes(` ${own[0]} `) && !/;|done/.test(script);
}
