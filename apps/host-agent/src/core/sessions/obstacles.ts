import type { Phrase, Status } from '#protocol';

interface Obstacle {
  readonly reason: Phrase;
  readonly status: Status;
  readonly since: number;
  readonly isCleared: () => Promise<boolean>;
}

/** The send may have been withdrawn. If not, the hub tries again and the watch is renewed. */
const WATCH_MS = 60_000;

/**
 * Tracks sessions at which a send had to wait. The hub holds sends while a session has an obstacle, and is
 * woken when it clears. Only these panes are polled.
 */
export class Obstacles {
  private readonly bySession = new Map<string, Obstacle>();

  constructor(private readonly changed: (localId: string) => void) {}

  of(localId: string): Phrase | undefined {
    return this.bySession.get(localId)?.reason;
  }

  raise(localId: string, obstacle: Omit<Obstacle, 'since'>): void {
    this.bySession.set(localId, { ...obstacle, since: Date.now() });
    this.changed(localId);
  }

  noteStatus(localId: string, status: Status | undefined): void {
    if (this.bySession.get(localId)?.status !== status) this.bySession.delete(localId);
  }

  async sweep(): Promise<void> {
    await Promise.all(
      [...this.bySession].map(async ([localId, { since, isCleared }]) => {
        // Whatever made the check fail will give the next attempt its result.
        const isOver = Date.now() - since > WATCH_MS || (await isCleared().catch(() => true));
        if (isOver && this.bySession.delete(localId)) this.changed(localId);
      }),
    );
  }
}
