import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { promisify } from 'node:util';
import type { ProcessInfo, ProcessTable } from './process-table.js';

const COLUMNS = ['pid', 'ppid', 'stat', 'tty', 'lstart'].flatMap((name) => ['-o', `${name}=`]);

/** macOS, and any other system without /proc. */
export const ps: ProcessTable = {
  async inspect(pids) {
    const found = new Map<number, ProcessInfo>();
    if (pids.length === 0) return found;
    // Every process is listed because `-p` fails outright on a pid that is out of range.
    const { stdout } = await promisify(execFile)('ps', ['-A', ...COLUMNS], {
      env: { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' },
      maxBuffer: Infinity,
    });
    const wanted = new Set(pids);
    for (const line of stdout.split('\n')) {
      const [pid, parent, state = '', tty, ...started] = line.trim().split(/\s+/);
      if (!wanted.has(Number(pid)) || state.startsWith('Z')) continue;
      found.set(Number(pid), {
        pid: Number(pid),
        parent: Number(parent),
        start: started.join(' '),
        startedAt: Date.parse(`${started.join(' ')} UTC`),
        terminal: statSync(`/dev/${tty}`, { throwIfNoEntry: false })?.rdev,
        foreground: state.includes('+') && !state.startsWith('T'),
      });
    }
    return found;
  },

  // `ps` joins arguments and variables with spaces, so their boundaries cannot be recovered.
  launch: () => undefined,
};
