import { phrase, Refusal } from '#phrases';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import { pinned, type Attempt, type Pin } from '../../core/actions/attempt.js';
import type { Policy } from '../../core/policy/policy.js';
import type { Inventory } from '../../core/sessions/inventory.js';

/** Who may type freely, and into which worker. Without a lease granted here, no key is written. */
export class Leases {
  private readonly granted = new Map<string, Pin>();
  private lastKeys: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly inventory: Inventory,
    private readonly policy: Policy,
  ) {}

  async grant(
    { lease, minutes, ...target }: ActionOf<'lease'>,
    attempt: Attempt,
  ): Promise<Outcome> {
    if (!(await pinned(this.inventory, target)).pane) throw new Refusal('pane-gone');
    attempt.begin();
    // The hub decides whose turn it is. Whatever it has forgotten, one keyboard has one holder.
    for (const [id, { worker }] of this.granted) if (worker === target.worker) this.release(id);
    this.granted.set(lease, target);
    setTimeout(() => this.release(lease), minutes * 60_000).unref();
    return { state: 'done', reason: phrase('leased', { minutes }) };
  }

  release(lease: string): null {
    this.granted.delete(lease);
    return null;
  }

  /** In the order received, and never into the shell that is left when the worker goes. */
  type(lease: string, keys: string): Promise<null> {
    const write = async (): Promise<null> => {
      const target = this.granted.get(lease);
      if (!target) throw new Refusal('lease-over');
      this.policy.assertWritable();
      const { pane, session } = await pinned(this.inventory, target);
      if (!pane || !session.process?.foreground) throw new Refusal('not-taking-keys');
      if (keys) await pane.write(keys);
      return null;
    };
    const written = this.lastKeys.then(write, write);
    this.lastKeys = written;
    return written;
  }
}
