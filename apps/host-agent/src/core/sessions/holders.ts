import type { SessionSource } from '#agents';

/**
 * Knows which source has each session. Nearly always that is one, but people with several accounts link
 * their folders' transcripts together, and then only one of those sources knows the worker.
 */
export class Holders<Holder extends { readonly source: SessionSource }> {
  /** The first is the one that had a worker last. */
  private readonly bySession = new Map<string, Holder[]>();

  ids(): string[] {
    return [...this.bySession.keys()];
  }

  add(localId: string, holder: Holder): void {
    const known = this.bySession.get(localId) ?? [];
    if (!known.includes(holder)) this.bySession.set(localId, [...known, holder]);
  }

  best(localId: string): Holder | undefined {
    const holders = this.bySession.get(localId);
    const knowledge = ({ source }: Holder): number => {
      const session = source.get(localId);
      return session
        ? 1 +
            (session.revision ? 1 : 0) +
            (session.uncontrolled ? 2 : 0) +
            (session.process ? 4 : 0)
        : 0;
    };
    return holders?.sort((a, b) => knowledge(b) - knowledge(a))[0];
  }

  /** True when processes with different folders both run the session. */
  hasRivals(localId: string): boolean {
    const holders = this.bySession.get(localId) ?? [];
    if (holders.length < 2) return false;
    return (
      new Set(holders.flatMap(({ source }) => source.get(localId)?.process?.pid ?? [])).size > 1
    );
  }

  delete(localId: string): void {
    this.bySession.delete(localId);
  }

  /** Gives the sessions that it had. */
  withdraw(holder: Holder): string[] {
    const held = [...this.bySession].filter(([, holders]) => holders.includes(holder));
    for (const [localId, holders] of held)
      this.bySession.set(
        localId,
        holders.filter((each) => each !== holder),
      );
    return held.map(([localId]) => localId);
  }
}
