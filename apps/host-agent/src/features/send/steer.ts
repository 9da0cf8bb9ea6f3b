import type { Steer } from '#agents';
import { phrase } from '#phrases';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Evidence } from '../../core/actions/journal.js';
import type { Attempt, Queued } from '../../core/actions/performer.js';
import { typeIntoPane } from '../../core/actions/typing.js';
import type { Core } from '../../core/core.js';
import { evidenceFor, recordedOutcome } from './evidence.js';
import { followQueued, followUnrecorded } from './queued.js';

type Send = ActionOf<'send'>;

/** Hands a message to the running turn. The agent queues it, and its model gets it at the next step. */
export async function steer(action: Send, attempt: Attempt, core: Core): Promise<Outcome | Queued> {
  const { inventory } = core;
  const { adapter, source } = inventory.locate(action.localId);
  const steering = source.steering?.(action.localId);
  const evidence: Evidence = {
    ...evidenceFor(action, inventory),
    steered: action.worker,
    isHandedOver: !!steering,
  };
  const begin = (): (() => Outcome | undefined) => {
    attempt.begin(evidence);
    return () => recordedOutcome(inventory, evidence);
  };
  let handed: Outcome;
  try {
    handed = await (steering
      ? handOver(steering, action, attempt, evidence, core)
      : typeIntoPane({ ...action, isMidTurn: true, begin }, core, adapter.typing!));
  } catch (error) {
    return followUnrecorded(error, action, evidence, inventory);
  }
  const isTaken = handed.state === 'done' || handed.state === 'queued';
  return isTaken ? followQueued(action, evidence, inventory) : handed;
}

async function handOver(
  steering: Steer,
  { localId, text }: Send,
  attempt: Attempt,
  evidence: Evidence,
  { inventory, watcher }: Core,
): Promise<Outcome> {
  attempt.begin(evidence);
  if ((await steering(text)) !== 'declined') return { state: 'queued', reason: phrase('queued') };
  attempt.retract();
  // While the status lags behind, the hub would try again at once, and again.
  const { status } = (await inventory.recheck(localId)).session;
  const reason = phrase('wait-turn');
  if (status === 'busy')
    watcher.obstacles.raise(localId, { reason, status, isCleared: async () => true });
  return { state: 'waiting', reason };
}
