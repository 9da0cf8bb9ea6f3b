import type { Transcript } from '../../contract/index.js';
import type { Summary } from '../jsonl/summary.js';

/** A store has an agent's sessions, live or ended. `JsonlStore` is the one for files of JSON lines. */
export interface Store {
  /** This is called at the start and at each sweep. It must find what has changed in the live sessions. */
  check(live?: Iterable<string>): void;
  /** Resolves when all that has been noticed is read. */
  caughtUp(): Promise<void>;
  /** Reads from memory only. */
  get(localId: string): { summary: Summary } | undefined;
  /** Reads this session now. */
  recheck(localId: string): void;
  transcript(localId: string): Transcript | undefined;
  stop(): void;
}
