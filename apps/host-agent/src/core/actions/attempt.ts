import type { AgentSession } from '#agents';
import { Refusal } from '#phrases';
import { workerId } from '#processes';
import { Checks } from '../../features/checks/checks.js';
import type { HostExtensions } from '../../features/extensions/host-extensions.js';
import type { Launcher } from '../launch/launcher.js';
import type { Origins } from '../launch/origins.js';
import type { Policy } from '../policy/policy.js';
import type { Inventory, Located } from '../sessions/inventory.js';
import type { Watcher } from '../sessions/watcher.js';
import type { Leases } from '../../features/terminal/leases.js';
import { Worktrees } from '../../features/worktrees/worktrees.js';
import type { Evidence } from './journal.js';

/** What an action is planned and carried out with. */
export interface Host {
  readonly inventory: Inventory;
  readonly watcher: Watcher;
  readonly policy: Policy;
  readonly origins: Origins;
  readonly launcher: Launcher;
  readonly leases: Leases;
  readonly checks: Checks;
  readonly worktrees: Worktrees;
  readonly extensions: HostExtensions;
}

export interface Attempt extends Host {
  /** Call just before the first effect. An error before it is a failure; after it, `unknown`. */
  begin(evidence?: Evidence): void;
  /** Undoes `begin`, on the agent's own word that nothing had an effect. The action may be tried again. */
  retract(): void;
  leftovers(): string[];
}

export interface Pin {
  readonly localId: string;
  readonly worker?: string;
}

export function assertSameTurn(session: AgentSession, shown: { turn?: string }): void {
  if (session.turn !== shown.turn) throw new Refusal('turn-changed');
}

/** The session, provided that the very process that was shown in the proposal still runs it. */
export async function pinned(inventory: Inventory, target: Pin): Promise<Located> {
  const located = await inventory.recheck(target.localId);
  const { process } = located.session;
  if (!process || workerId(process) !== target.worker) throw new Refusal('worker-changed');
  return located;
}
