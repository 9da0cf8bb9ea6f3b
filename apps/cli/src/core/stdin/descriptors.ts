import { lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { outputOf } from '#processes';

/** This says how another process holds the pipe or file that is this one's standard input. */
export interface Holding {
  /** These are its descriptors for the same file, or for the same end of the pipe. */
  reading: number[];
  /** It has the other end of the pipe. */
  isWriting: boolean;
  /** It is a file, and part of it has been read. */
  isBegun: boolean;
}

/** Each fails for a process of another user. */
export const holdingOf = process.platform === 'linux' ? holdingInProc : holdingInLsof;

async function holdingInProc(pid: number): Promise<Holding> {
  const own = statSync('/proc/self/fd/0');
  const path = (fd: string): string => `/proc/${pid}/fd/${fd}`;
  const held = readdirSync(path('')).filter((fd) => {
    const theirs = statSync(path(fd), { throwIfNoEntry: false });
    return theirs?.dev === own.dev && theirs.ino === own.ino;
  });
  // The link's own mode tells how the descriptor was opened.
  const mayRead = (fd: string): boolean =>
    !!((lstatSync(path(fd), { throwIfNoEntry: false })?.mode ?? 0) & 0o400);
  return {
    reading: held.filter(mayRead).map(Number),
    isWriting: !held.every(mayRead),
    isBegun: /^pos:\s*[1-9]/m.test(readFileSync('/proc/self/fdinfo/0', 'utf8')),
  };
}

async function holdingInLsof(pid: number): Promise<Holding> {
  const [[own], theirs] = await Promise.all([listed(process.pid, '0'), listed(pid, '0-1023')]);
  // macOS gives each end of a pipe an address in `d`, and names it after the other end's.
  const held = theirs.filter(({ d, D, i }) => d === own!.d && D === own!.D && i === own!.i);
  return {
    reading: held.filter(({ a }) => a !== 'w').map(({ f }) => Number(f)),
    isWriting:
      held.some(({ a }) => a === 'w') || theirs.some(({ n }) => n?.startsWith(`->${own!.d}`)),
    isBegun: own!.t === 'REG' && own!.o !== '0t0',
  };
}

/** Gives a record for each descriptor, keyed by lsof's letters for its fields. */
async function listed(pid: number, fds: string): Promise<Partial<Record<string, string>>[]> {
  const listing = await outputOf(['lsof', '-nPwo', '-FfatdDion', '-a', `-d${fds}`, `-p${pid}`]);
  return listing
    .split(/^(?=f)/m)
    .slice(1)
    .map((record) =>
      Object.fromEntries(record.split('\n').map((line) => [line.charAt(0), line.slice(1)])),
    );
}
