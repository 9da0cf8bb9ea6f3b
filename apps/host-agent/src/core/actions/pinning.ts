import { phrase, Refusal } from '#phrases';
import type { Phrase, Status } from '#protocol';
import type { Pane, Screen } from '#tmux';
import type { Inventory, Located } from '../sessions/inventory.js';
import { workerId } from '#processes';
import type { AgentSession, Keys } from '#agents';

/** A proposal pins its target to a session and to the process that ran it then. */
export interface Pin {
  readonly localId: string;
  readonly worker?: string;
}

export interface PaneView extends Located {
  readonly pane: Pane;
  readonly status: Status;
  readonly screen: Screen;
  /** This is set when keys written to the pane would not reach the worker. */
  readonly unreachable?: Phrase;
}

export function keysOf({ adapter, session }: Located): Keys {
  return adapter.typing?.keys(session.process!.startedAt) ?? {};
}

export function assertSameTurn(session: AgentSession, shown: { turn?: string }): void {
  if (session.turn !== shown.turn) throw new Refusal('turn-changed');
}

/** Gives the session, provided that the very process that was shown in the proposal still runs it. */
export async function recheckPinned(inventory: Inventory, target: Pin): Promise<Located> {
  const located = await inventory.recheck(target.localId);
  const { process } = located.session;
  if (!process || workerId(process) !== target.worker) throw new Refusal('worker-changed');
  return located;
}

/** Looks at a worker's pane, having checked that it is still that worker's. Do it before any key. */
export async function capturePane(inventory: Inventory, target: Pin): Promise<PaneView> {
  const { pane } = inventory.locate(target.localId);
  const capture = await pane?.capture();
  // The process and its status are read last, as close to the key as they can be.
  const located = await recheckPinned(inventory, target);
  const { process, status, uncontrolled } = located.session;
  if (uncontrolled) throw Refusal.from(uncontrolled);
  if (!pane || !capture || capture.terminal !== process?.terminal) throw new Refusal('pane-gone');
  const isReachable = process?.foreground && capture.acceptsInput;
  return {
    ...located,
    pane,
    status,
    screen: capture.screen,
    unreachable: isReachable ? undefined : phrase('wait-suspended'),
  };
}
