import { execFile } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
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

function columnOf(pid: number, name: string): Promise<string | undefined> {
  return promisify(execFile)('ps', ['-ww', '-o', `${name}=`, '-p', String(pid)]).then(
    ({ stdout }) => stdout.replace(/\n$/, ''),
    () => undefined,
  );
}

/** macOS, and any other system without /proc, is asked through `ps` and `lsof`. */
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
    const lines = new Map(
      [...stdout.matchAll(/^ *(\d+) (.*)$/gm)].map(([, pid, line]) => [Number(pid), line!]),
    );
    const running = await ps.inspect(
      [...lines.keys()].filter((pid) => command.test(lines.get(pid)!)),
    );
    return [...running.values()].map((each) => ({ ...each, command: lines.get(each.pid)! }));
  },

  async openFiles(pids) {
    if (pids.length === 0) return new Map();
    // It exits with 1 if any of them has gone, and still lists the rest.
    const listing = await new Promise<string>((resolve, reject) =>
      execFile(
        'lsof',
        ['-nP', '-Fn', '-p', pids.join()],
        { maxBuffer: Infinity },
        (error, stdout) => (error && error.code !== 1 ? reject(error as Error) : resolve(stdout)),
      ),
    );
    return new Map(
      listing
        .split(/^p/m)
        .slice(1)
        .map((part) => [
          Number.parseInt(part, 10),
          [...part.matchAll(/^n(.*)$/gm)].map(([, path]) => path!),
        ]),
    );
  },

  commandOf: (pid) => columnOf(pid, 'args'),

  // The path is known only if the program was started by it, and is of use only while it exists.
  async programOf(pid, name) {
    const [path, user] = await Promise.all([columnOf(pid, 'comm'), columnOf(pid, 'ruid')]);
    if (!path?.startsWith('/') || Number(user) !== process.getuid!()) return undefined;
    return basename(path).startsWith(name) && existsSync(path) ? path : undefined;
  },

  ancestors: async (pid) => ancestorsIn(await snapshot(), pid),

  // `ps` joins arguments and variables with spaces, so their boundaries cannot be recovered.
  launch: () => undefined,
};
