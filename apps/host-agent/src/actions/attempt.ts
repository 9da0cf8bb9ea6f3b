import { setTimeout as delay } from 'node:timers/promises';
import type { Outcome } from '#protocol';
import { Refusal } from '#text';
import type { Inventory, Located } from '../inventory.js';
import { workerId } from '../pane-index.js';
import type { Policy } from '../policy.js';
import type { Evidence } from './journal.js';

/** What an action is carried out with. */
export interface Attempt {
  readonly inventory: Inventory;
  readonly policy: Policy;
  /** Call just before the first effect. An error before it is a failure; after it, `unknown`. */
  begin(evidence?: Evidence): void;
}

export type ActionHandler<Action> = (action: Action, attempt: Attempt) => Promise<Outcome>;

/** The session, provided that the very process that was shown in the proposal still runs it. */
export async function pinned(
  inventory: Inventory,
  target: { localId: string; worker: string },
): Promise<Located> {
  const located = await inventory.recheck(target.localId);
  const { process } = located.session;
  if (!process || workerId(process) !== target.worker) throw new Refusal('worker-changed');
  return located;
}

/** Gives the first truthy result, or nothing after the timeout. It asks less often as time passes. */
export async function poll<Result>(
  timeoutMs: number,
  check: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  const startedAt = performance.now();
  for (;;) {
    const result = await check();
    const elapsed = performance.now() - startedAt;
    if (result) return result;
    if (elapsed > timeoutMs) return undefined;
    await delay(Math.min(10 + elapsed / 5, 200));
  }
}
