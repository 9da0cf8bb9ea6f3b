import type { Policy } from '../policy/policy.js';
import type { Inventory } from './inventory.js';

/** Tracks busy sessions that have been silent for too long. It is only a label: nothing is done to them. */
export class Stalls {
  private readonly busy = new Set<string>();
  private readonly stalled = new Set<string>();

  constructor(
    private readonly inventory: Inventory,
    private readonly policy: Policy,
    private readonly changed: (localId: string) => void,
  ) {
    inventory.on('changed', (localId) => this.review(localId));
  }

  has(localId: string): boolean {
    return this.stalled.has(localId);
  }

  sweep(): void {
    for (const localId of this.busy) this.review(localId);
  }

  private review(localId: string): void {
    const { session, source } = this.inventory.find(localId) ?? {};
    if (session?.status === 'busy') this.busy.add(localId);
    else this.busy.delete(localId);
    const limit = Date.now() - this.policy.settings.stalled_minutes * 60_000;
    const isStalled =
      session?.status === 'busy' &&
      session.updatedAt < limit &&
      (source?.lastOutputAt?.(localId) ?? 0) < limit;
    if (isStalled === this.stalled.has(localId)) return;
    if (isStalled) this.stalled.add(localId);
    else this.stalled.delete(localId);
    this.changed(localId);
  }
}
