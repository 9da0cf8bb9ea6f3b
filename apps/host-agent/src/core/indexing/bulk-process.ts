import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { Home } from '#config';

export interface Progress {
  left?: number;
  isDamaged?: boolean;
}

/** A run that is over this soon is worth waiting for, so that a small history is never partial. */
const BRIEF_MS = 3000;

/** One run of `indexInBulk`, as the host-agent sees it. */
export class BulkProcess {
  readonly progress: Progress = {};
  /** True if it did all that there was to do. */
  readonly succeeded: Promise<boolean>;
  readonly endedOrLong: Promise<unknown>;
  private readonly child: ChildProcess;

  constructor(home: Home) {
    this.child = fork(process.argv[1]!, ['index'], {
      env: { ...process.env, AGENTMESH_HOME: home.root },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.child.on('message', (progress: Progress) => Object.assign(this.progress, progress));
    this.succeeded = once(this.child, 'close').then(
      ([code]) => code === 0,
      () => false,
    );
    this.endedOrLong = Promise.race([this.succeeded, delay(BRIEF_MS, undefined, { ref: false })]);
  }

  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.succeeded;
  }
}
