import { phrase, Refusal } from '#phrases';
import type { Phrase, Status } from '#protocol';
import type { Pane, Screen } from '#tmux';
import type { Inventory, Located } from '../sessions/inventory.js';
import { pinned, type Pin } from './attempt.js';

export interface Glance extends Located {
  readonly pane: Pane;
  readonly status: Status;
  readonly screen: Screen;
  /** Set when keys written to the pane would not reach the worker. */
  readonly unreachable?: Phrase;
}

/** Looks at a worker's pane, having checked that it is still that worker's. Do it before any key. */
export async function glance(inventory: Inventory, target: Pin): Promise<Glance> {
  const { pane } = inventory.locate(target.localId);
  const capture = await pane?.capture();
  // The process and its status are read last, as close to the key as they can be.
  const located = await pinned(inventory, target);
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
