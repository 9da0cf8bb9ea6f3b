import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { promisify } from 'node:util';
import { ancestorsIn, type ProcessInfo, type ProcessTable } from './process-table.js';

const COLUMNS = ['pid', 'ppid', 'stat', 'tty', 'lstart'].flatMap((name) => ['-o', `${name}=`]);

/** Every process is listed because `-p` fails outright on a pid that is out of range. */
async function snapshot(): Promise<(pid: number) => ProcessInfo | undefined> {
  const { stdout } = await promisify(execFile)('ps', ['-A', ...COLUMNS], {
    env: { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' },
    maxBuffer: Infinity,
  });
  const lines = new Map(stdout.split('\n').map((line) => [Number.parseInt(line, 10), line]));
  return (pid) => {
    const [, parent, state, tty, ...started] = lines.get(pid)?.trim().split(/\s+/) ?? [];
    if (!state || state.startsWith('Z')) return undefined;
    return {
      pid,
      parent: Number(parent),
      start: started.join(' '),
      startedAt: Date.parse(`${started.join(' ')} UTC`),
      terminal: statSync(`/dev/${tty}`, { throwIfNoEntry: false })?.rdev,
      foreground: state.includes('+') && !state.startsWith('T'),
    };
  };
}

/** macOS, and any other system without /proc. */
export const ps: ProcessTable = {
  async inspect(pids) {
    if (pids.length === 0) return new Map();
    const describe = await snapshot();
    const running = pids.flatMap((pid) => describe(pid) ?? []);
    return new Map(running.map((process) => [process.pid, process]));
  },

  async matching(command) {
    const { stdout } = await promisify(execFile)(
      'ps',
      ['-U', String(process.getuid!()), '-ww', '-o', 'pid=,args='],
      { maxBuffer: Infinity },
    );
    const pids = [...stdout.matchAll(/^ *(\d+) (.*)$/gm)]
      .filter(([, , line]) => command.test(line!))
      .map(([, pid]) => Number(pid));
    return [...(await ps.inspect(pids)).values()];
  },

  ancestors: async (pid) => ancestorsIn(await snapshot(), pid),

  // `ps` joins arguments and variables with spaces, so their boundaries cannot be recovered.
  launch: () => undefined,
};
