import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import type { Home } from '#config';
import { nodeProgram } from '#processes';
import { Refusal } from '#phrases';
import { log } from '../log.js';
import { damageInStore, storeDamaged } from './store-file.js';

const POLL_MS = 2000;
/** A store up to this size is read in a few milliseconds. A larger one is left to another process. */
const IN_PROCESS_BYTES = 2e6;
/** The rest between two checks is ten seconds for each megabyte of the store. */
const REST_MS_PER_BYTE = 0.01;
/** A disk can spoil a file without changing its time. */
const RECHECK_MS = 86_400_000;

/** Knows whether the store is damaged, from queries that met damage and from checks of the whole file. */
export class StoreWatch {
  isDamaged = false;
  private readonly path: string;
  private readonly inode: number;
  private readonly stopping = new AbortController();
  private timer?: NodeJS.Timeout;
  private checking?: Promise<void>;
  private last = { changedAt: 0, restUntil: 0, dueAt: 0 };

  constructor(private readonly home: Home) {
    this.path = home.hub('hub.db');
    this.inode = statSync(this.path).ino;
  }

  start(): void {
    const poll = (): void => log.guard('Checking the store', () => this.poll());
    this.timer = setInterval(poll, POLL_MS).unref();
    poll();
  }

  /** Gives what to tell whoever met the damage, which before `start` is whoever starts the hub. */
  note(cause: string): Refusal {
    const refusal = storeDamaged(this.home, cause);
    if (!this.timer) return refusal;
    this.isDamaged = true;
    log.failure('Reading the store', refusal);
    // Even a request with no token may meet it, and is told no path.
    return new Refusal('store-damaged-there');
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.stopping.abort();
    await this.checking;
  }

  private poll(): void {
    if (this.isDamaged || this.checking) return;
    const file = statSync(this.path, { throwIfNoEntry: false });
    if (file?.ino !== this.inode) return void this.note('it was removed while the hub ran');
    const { changedAt, restUntil, dueAt } = this.last;
    if (performance.now() < (file.mtimeMs === changedAt ? dueAt : restUntil)) return;
    this.checking = this.check(file.size, file.mtimeMs).finally(() => (this.checking = undefined));
  }

  private async check(size: number, changedAt: number): Promise<void> {
    try {
      const damage =
        size <= IN_PROCESS_BYTES ? damageInStore(this.home) : await this.checkInChildProcess();
      if (damage) this.note(damage);
    } catch (error) {
      if (!this.stopping.signal.aborted) log.failure('Checking the store', error);
    }
    const now = performance.now();
    this.last = { changedAt, restUntil: now + size * REST_MS_PER_BYTE, dueAt: now + RECHECK_MS };
  }

  private checkInChildProcess(): Promise<string> {
    return new Promise((resolve, reject) => {
      const args = [process.argv[1]!, 'check-store'];
      const options = {
        signal: this.stopping.signal,
        env: { ...process.env, AGENTMESH_HOME: this.home.root },
      };
      const child = execFile(nodeProgram(), args, options, (error, damage) =>
        error ? reject(error as Error) : resolve(damage),
      );
      if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
    });
  }
}
