import type { Transcript } from '../adapter.js';
import type { Summary } from '../jsonl/summary.js';
import type { Worker } from '../registry.js';

/** An agent's sessions, live or ended. `History` is the one for files of JSON lines. */
export interface Store {
  /** Called at the start and at each sweep. */
  check(): void;
  /** Resolves when all that has been noticed is read. */
  caughtUp(): Promise<void>;
  /** From memory. */
  get(localId: string): { summary: Summary } | undefined;
  /** Reads this session now. */
  recheck(localId: string): void;
  transcript(localId: string): Transcript | undefined;
  stop(): void;
}

/** The evidence of which process runs which session. `Registry` is the one for a file per pid. */
export interface Workers {
  check(): Promise<void>;
  recheck(localId: string): Promise<void>;
  worker(localId: string): Worker | undefined;
  isContested(localId: string): boolean;
  stop(): void;
}
