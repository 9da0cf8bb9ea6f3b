import { spawn } from 'node:child_process';
import { homedir } from 'node:os';
import { signalUnlessGone } from '#processes';
import { MARKERS } from './scripts.js';

export interface ShellRun {
  readonly env: Record<string, string>;
  readonly timeoutMs: number;
  readonly input?: string;
}

export interface Printed {
  /** Both outputs are here, in the order in which they were written. */
  readonly lines: string[];
  readonly isTimedOut: boolean;
}

/** After the shell has gone, what it wrote may still be in the pipe. */
const DRAIN_MS = 500;
/** The input comes through a true pipe, since fish cannot read from the socket that Node would give it. */
const WITH_INPUT = 'printf %s "$0" | "$@" 2>&1';

/** A profile may start a daemon that keeps the pipe open, so the last line is awaited and not the end. */
export function runShell(command: string[], { env, timeoutMs, input }: ShellRun): Promise<Printed> {
  // The shell is detached, so that it cannot take over the terminal that this program runs in.
  const shell = spawn('/bin/sh', ['-c', WITH_INPUT, input ?? '', ...command], {
    env,
    cwd: homedir(),
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return new Promise((resolve) => {
    const lines = [''];
    const finish = (isTimedOut: boolean): void => {
      clearTimeout(timer);
      shell.stdout.destroy();
      shell.unref();
      resolve({ lines, isTimedOut });
    };
    const timer = setTimeout(() => {
      // The whole group is ended, since it is a child that the shell is waiting for.
      if (shell.exitCode === null && shell.signalCode === null)
        signalUnlessGone(-shell.pid!, 'SIGKILL');
      finish(true);
    }, timeoutMs);
    shell.stdout.setEncoding('utf8').on('data', (text: string) => {
      const added = `${lines.pop()}${text}`.split('\n');
      lines.push(...added);
      if (added.includes(MARKERS.end)) finish(false);
    });
    shell.on('error', () => finish(false)).on('close', () => finish(false));
    shell.on('exit', () => setTimeout(() => setImmediate(finish, false), DRAIN_MS).unref());
  });
}
