import type { ProcessInfo } from '#processes';

/** A process's start time is known only to about a second. */
export const CLOCK_SLACK_MS = 2000;

/** An entry is a process's claim to run a session. */
export interface WorkerEntry {
  readonly sessionId: string;
  readonly cwd: string;
  readonly startedAt?: number;
  readonly status?: string;
  readonly statusUpdatedAt?: number;
  readonly waitingFor?: string;
}

export interface Worker<Entry extends WorkerEntry = WorkerEntry> {
  readonly entry: Entry;
  readonly process: ProcessInfo;
  /** True when a second process claims the same session. */
  readonly hasRival?: boolean;
}

/** Each implementation reads one kind of evidence of which process runs which session. */
export interface Workers {
  check(): Promise<void>;
  recheck(localId: string): Promise<void>;
  worker(localId: string): Worker | undefined;
  stop(): void;
}

/** This pairs each session with one of the running processes that claim it, and reports changes. */
export class WorkerPairing<Entry extends WorkerEntry> {
  private workers = new Map<string, Worker<Entry>>();

  constructor(private readonly changed: (localId: string) => void) {}

  worker(localId: string): Worker<Entry> | undefined {
    return this.workers.get(localId);
  }

  get live(): string[] {
    return [...this.workers.keys()];
  }

  /** An entry counts as changed when it is another object. */
  protected pair(claims: Worker<Entry>[]): void {
    const former = this.workers;
    this.workers = new Map();
    for (const claim of claims) {
      const { sessionId, startedAt = 0 } = claim.entry;
      const rival = this.workers.get(sessionId);
      // Nothing stops a second process from resuming a live session, so the first one keeps it.
      const first = rival && (rival.entry.startedAt ?? 0) <= startedAt ? rival : claim;
      this.workers.set(sessionId, rival ? { ...first, hasRival: true } : claim);
    }
    for (const localId of new Set([...former.keys(), ...this.workers.keys()])) {
      const [before, now] = [former.get(localId), this.workers.get(localId)];
      if (before?.entry !== now?.entry || before?.hasRival !== now?.hasRival) this.changed(localId);
    }
  }
}
