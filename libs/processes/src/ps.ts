import { execFile } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { promisify } from 'node:util';
import QuickLRU from 'quick-lru';
import { launchOf, matchableLine } from './launch.js';
import { openPaths } from './lsof.js';
import { procargsOf } from './procargs.js';
import {
  ancestorsIn,
  SETTLED_MS,
  workerId,
  type ProcessInfo,
  type ProcessTable,
} from './process-table.js';

const COLUMNS = ['pid', 'ppid', 'ruid', 'stat', 'tty', 'lstart'];
const ROW = /^ *(\d+) +(\d+) +(-?\d+) +(\S+) +(\S+) +((?:\S+ +){4}\d+) *(.*)$/;
/** `ps` shows such a name for a process whose arguments it cannot read, and that is no command without flags. */
const UNREADABLE = /^(\(.*\)|\[.*\]|.*<defunct>|\?|)$/;

let next: { columns: Set<string>; rows: Promise<Map<number, string>> } | undefined;

/**
 * Lists processes by pid. Callers that ask together share one run of `ps`, which is most of an idle
 * host's cost. Every process is listed because `-p` fails outright on a pid that is out of range.
 */
function allRows(...more: string[]): Promise<Map<number, string>> {
  const run = async (columns: Set<string>): Promise<Map<number, string>> => {
    await yieldToEventLoop();
    next = undefined;
    const args = ['-A', '-ww', ...[...columns].flatMap((name) => ['-o', `${name}=`])];
    const { stdout } = await promisify(execFile)('ps', args, {
      env: { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' },
      maxBuffer: Infinity,
    });
    return new Map(stdout.split('\n').map((row) => [Number.parseInt(row, 10), row]));
  };
  const columns = next?.columns ?? new Set(COLUMNS);
  for (const name of more) columns.add(name);
  next ??= { columns, rows: run(columns) };
  return next.rows;
}

function describe(row = ''): ProcessInfo | undefined {
  const [, pid, parent, , state, tty, started] = ROW.exec(row) ?? [];
  if (!state || state.startsWith('Z')) return undefined;
  const start = started!.replace(/ +/g, ' ');
  return {
    pid: Number(pid),
    parent: Number(parent),
    start,
    startedAt: Date.parse(`${start} UTC`),
    terminal: statSync(`/dev/${tty}`, { throwIfNoEntry: false })?.rdev,
    foreground: state.includes('+') && !state.startsWith('T'),
  };
}

/** The kernel is asked for a process's words only when what `ps` shows of them changes. */
const commands = new QuickLRU<number, { joined: string; line: string }>({ maxSize: 5000 });

/** Gives nothing for another user's process. */
function commandIn(pid: number, row: string): string | undefined {
  const [, , , user, , , , joined] = ROW.exec(row) ?? [];
  if (!joined || Number(user) !== process.getuid!()) return undefined;
  if (commands.get(pid)?.joined !== joined) {
    const args = procargsOf(pid)?.args;
    commands.set(pid, { joined, line: args ? matchableLine(args) : joined });
  }
  return commands.get(pid)!.line;
}

/** `lsof` is too slow to run at every sweep, and an agent changes its directory only as it starts. */
const settledDirectories = new QuickLRU<string, string | undefined>({ maxSize: 5000 });

async function directoriesOf(running: ProcessInfo[]): Promise<(string | undefined)[]> {
  const unsettled = running.filter((each) => !settledDirectories.has(workerId(each)));
  const pids = unsettled.map(({ pid }) => pid);
  const found = await openPaths(pids, 'cwd').catch(() => undefined);
  return running.map((each) => {
    const cwd = found?.get(each.pid)?.find((path) => path.startsWith('/'));
    if (found && unsettled.includes(each) && Date.now() - each.startedAt > SETTLED_MS)
      settledDirectories.set(workerId(each), cwd);
    return cwd ?? settledDirectories.get(workerId(each));
  });
}

function columnOf(pid: number, name: string): Promise<string | undefined> {
  // Without a locale, as in a service, Apple's `ps` escapes all that is not ASCII.
  const env = { LANG: 'en_US.UTF-8', ...process.env };
  return promisify(execFile)('ps', ['-ww', '-o', `${name}=`, '-p', String(pid)], { env }).then(
    // It writes a tab or a newline in octal in any locale.
    ({ stdout }) => stdout.replace(/\n$/, '').replace(/\\01[12]/g, ' '),
    () => undefined,
  );
}

/** macOS, and any other system without /proc, is asked through `ps` and `lsof`. */
export const ps: ProcessTable = {
  async inspect(pids) {
    if (pids.length === 0) return new Map();
    const rows = await allRows();
    const running = pids.flatMap((pid) => describe(rows.get(pid)) ?? []);
    return new Map(running.map((process) => [process.pid, process]));
  },

  async matching(pattern) {
    const running = [...(await allRows('args'))].flatMap(([pid, row]) => {
      const command = commandIn(pid, row);
      const process = command !== undefined && pattern.test(command) && describe(row);
      return process ? { ...process, command } : [];
    });
    const directories = await directoriesOf(running);
    const unplaced = running.filter(
      (each, index) => !directories[index] && !settledDirectories.has(workerId(each)),
    );
    // One that ended before `lsof` ran would otherwise seem to run in every directory.
    const present = await ps.inspect(unplaced.map(({ pid }) => pid));
    return running
      .map((each, index) => ({ ...each, cwd: directories[index] }))
      .filter(({ pid }) => present.has(pid) || !unplaced.some((each) => each.pid === pid));
  },

  openFiles: (pids) => openPaths(pids),

  async commandOf(pid) {
    const line = await columnOf(pid, 'args');
    return line && !UNREADABLE.test(line.trim()) ? line : undefined;
  },

  // The path is of use only while it exists.
  async programOf(pid, name) {
    const path = procargsOf(pid)?.path ?? (await columnOf(pid, 'comm'));
    if (!path?.startsWith('/') || Number(await columnOf(pid, 'ruid')) !== process.getuid!())
      return undefined;
    return basename(path).startsWith(name) && existsSync(path) ? path : undefined;
  },

  async ancestors(pid) {
    const rows = await allRows();
    return ancestorsIn((each) => describe(rows.get(each)), pid);
  },

  launch(pid) {
    const procargs = procargsOf(pid);
    return procargs && launchOf(procargs.args, procargs.entries);
  },
};
