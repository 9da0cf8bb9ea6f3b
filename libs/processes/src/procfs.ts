import {
  closeSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  statSync,
} from 'node:fs';
import { uptime } from 'node:os';
import { basename } from 'node:path';
import QuickLRU from 'quick-lru';
import { launchOf, matchableLine, withoutPadding } from './launch.js';
import { ancestorsIn, SETTLED_MS, type ProcessInfo, type ProcessTable } from './process-table.js';

/** Linux fixes USER_HZ at 100 for /proc. */
const MS_PER_TICK = 10;

// Reused, because the sweep reads this file for every live session.
const buffer = Buffer.allocUnsafe(2048);

function statFields(pid: number): string[] | undefined {
  let fd: number | undefined;
  try {
    fd = openSync(`/proc/${pid}/stat`, 'r');
    const line = buffer.toString('latin1', 0, readSync(fd, buffer));
    // The command name comes first, in parentheses, and may itself hold spaces and parentheses.
    return line.slice(line.lastIndexOf(')') + 2).split(' ', 20);
  } catch (error) {
    // Running out of descriptors, say, is no evidence that a worker has ended.
    if (!/^(ENOENT|ESRCH|EACCES)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    return undefined;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

function nulSeparated(path: string): string[] {
  return readFileSync(path, 'utf8').replace(/\0$/, '').split('\0');
}

function argsOf(pid: number): string[] {
  return withoutPadding(nulSeparated(`/proc/${pid}/cmdline`));
}

/** Linux counts a start from the boot, whose time seems to move whenever the clock is set. */
const startTimes = new QuickLRU<string, number>({ maxSize: 10_000 });

function startTimeOf(pid: number, start: string): number {
  const key = `${pid}@${start}`;
  if (!startTimes.has(key))
    startTimes.set(key, Date.now() - uptime() * 1000 + Number(start) * MS_PER_TICK);
  return startTimes.get(key)!;
}

function describe(pid: number): ProcessInfo | undefined {
  const fields = statFields(pid);
  if (!fields || fields[0] === 'Z') return undefined;
  const [state, parent, group, , terminal, foregroundGroup] = fields;
  const start = fields[19]!;
  return {
    pid,
    parent: Number(parent),
    start,
    startedAt: startTimeOf(pid, start),
    terminal: Number(terminal) || undefined,
    foreground: group === foregroundGroup && state !== 'T',
  };
}

/** A shell of any age becomes an agent by `exec`, so it never settles for good. */
const SHELL = /^(-|\S*\/)?(ba|z|fi|da|k)?sh( |$)/;

let commands = new Map<number, { line: string; seenAt: number; readAt: number }>();

function commandLines(): typeof commands {
  const known = commands;
  commands = new Map();
  for (const pid of readdirSync('/proc').map(Number).filter(Boolean)) {
    const { line, seenAt = performance.now(), readAt = seenAt } = known.get(pid) ?? {};
    const isSettled = line !== undefined && performance.now() - seenAt > SETTLED_MS;
    const isDue = !isSettled || (SHELL.test(line) && performance.now() - readAt > SETTLED_MS);
    commands.set(pid, {
      seenAt,
      readAt: isDue ? performance.now() : readAt,
      line: isDue ? (unlessGone(() => matchableLine(argsOf(pid))) ?? '') : line,
    });
  }
  return commands;
}

/** Another user's process reads like one that has gone. */
function unlessGone<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Root can read every process, and must not take another user's word for where its agent's files are. */
function isOwn(pid: number): boolean {
  return statSync(`/proc/${pid}`, { throwIfNoEntry: false })?.uid === process.geteuid!();
}

/** Another user's setuid program, and any in a container, can have our user id without being ours. */
function identityOf(pid: number | 'self'): string {
  const userIds = /^Uid:.*/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))![0];
  return `${userIds} ${readlinkSync(`/proc/${pid}/ns/pid`)} ${readlinkSync(`/proc/${pid}/ns/user`)}`;
}

/** Linux tells everything through /proc. */
export const procfs: ProcessTable = {
  async inspect(pids) {
    const running = pids.flatMap((pid) => describe(pid) ?? []);
    return new Map(running.map((process) => [process.pid, process]));
  },

  async matching(command) {
    return [...commandLines()].flatMap(([pid, { line }]) => {
      const cwd =
        command.test(line) && isOwn(pid) && unlessGone(() => readlinkSync(`/proc/${pid}/cwd`));
      const process = cwd && describe(pid);
      return process ? { ...process, cwd, command: line } : [];
    });
  },

  async openFiles(pids) {
    const pathsOf = (pid: number): string[] =>
      (unlessGone(() => readdirSync(`/proc/${pid}/fd`)) ?? []).flatMap(
        (fd) => unlessGone(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? [],
      );
    return new Map(pids.map((pid) => [pid, pathsOf(pid)]));
  },

  commandOf: async (pid) => unlessGone(() => argsOf(pid).join(' ')),

  async programOf(pid, name) {
    // This link still runs after an upgrade has deleted the file.
    const link = `/proc/${pid}/exe`;
    const isOurs = unlessGone(
      () => basename(readlinkSync(link)).startsWith(name) && identityOf(pid) === identityOf('self'),
    );
    return isOurs ? link : undefined;
  },

  ancestors: async (pid) => ancestorsIn(describe, pid),

  launch: (pid) => unlessGone(() => launchOf(argsOf(pid), nulSeparated(`/proc/${pid}/environ`))),
};
