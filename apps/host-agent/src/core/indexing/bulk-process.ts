import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { Home } from '#config';
import { nodeProgram } from '#processes';

export interface Progress {
  left?: number;
  isDamaged?: boolean;
}

/** A run that is over this soon is worth waiting for, so that a small history is never partial. */
const QUICK_RUN_MS = 3000;

/** Starts one run of `indexInBulk`, and follows its progress. */
export class BulkProcess {
  readonly progress: Progress = {};
  /** Resolves with true if the run did all that there was to do. */
  readonly succeeded: Promise<boolean>;
  readonly finishedOrSlow: Promise<unknown>;
  private readonly child: ChildProcess;

  constructor(home: Home) {
    this.child = fork(process.argv[1]!, ['index'], {
      env: { ...process.env, AGENTMESH_HOME: home.root },
      execPath: nodeProgram(),
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.child.on('message', (progress: Progress) => Object.assign(this.progress, progress));
    this.succeeded = once(this.child, 'close').then(
      ([code]) => code === 0,
      () => false,
    );
    this.finishedOrSlow = Promise.race([
      this.succeeded,
      delay(QUICK_RUN_MS, undefined, { ref: false }),
    ]);
  }

  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.succeeded;
  }
}
