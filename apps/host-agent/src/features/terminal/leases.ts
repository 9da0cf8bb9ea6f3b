import pLimit from 'p-limit';
import { phrase, Refusal } from '#phrases';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Attempt } from '../../core/actions/performer.js';
import { recheckPinned, type Pin } from '../../core/actions/pinning.js';
import type { Policy } from '../../core/policy/policy.js';
import type { Inventory } from '../../core/sessions/inventory.js';

/** Keeps track of who may type freely, and into which worker. Without a lease granted here, no key is written. */
export class Leases {
  private readonly granted = new Map<string, Pin>();
  private readonly serially = pLimit(1);

  constructor(
    private readonly inventory: Inventory,
    private readonly policy: Policy,
  ) {}

  async grant(
    { lease, minutes, ...target }: ActionOf<'lease'>,
    attempt: Attempt,
  ): Promise<Outcome> {
    this.policy.assertPermits('lease');
    if (!(await recheckPinned(this.inventory, target)).pane) throw new Refusal('pane-gone');
    attempt.begin();
    // The hub decides who may type. Whatever it has forgotten, one keyboard has one holder.
    for (const [id, { worker }] of this.granted) if (worker === target.worker) this.release(id);
    this.granted.set(lease, target);
    setTimeout(() => this.release(lease), minutes * 60_000).unref();
    return { state: 'done', reason: phrase('leased', { minutes }) };
  }

  release(lease: string): void {
    this.granted.delete(lease);
  }

  /** Writes keys in the order received, and never into the shell that is left when the worker goes. */
  type(lease: string, keys: string): Promise<void> {
    return this.serially(async () => {
      const target = this.granted.get(lease);
      if (!target) throw new Refusal('lease-over');
      this.policy.assertPermits('lease');
      const { pane, session } = await recheckPinned(this.inventory, target);
      if (!pane || !session.process?.foreground) throw new Refusal('not-taking-keys');
      if (keys) await pane.write(keys);
    });
  }
}
