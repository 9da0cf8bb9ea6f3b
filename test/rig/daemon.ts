import type { ChildProcess } from 'node:child_process';
import { until } from './until.js';

/** A long-running process that the rig started, and so may end. */
export class Daemon {
  output = '';
  readonly exited: Promise<number | null>;

  constructor(readonly child: ChildProcess) {
    child.stdout?.setEncoding('utf8').on('data', (text: string) => (this.output += text));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (this.output += text));
    this.exited = new Promise((resolve) => child.on('close', resolve));
  }

  get pid(): number {
    return this.child.pid!;
  }

  printed(pattern: RegExp): Promise<RegExpExecArray> {
    return until(() => pattern.exec(this.output), { context: () => this.output });
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}
