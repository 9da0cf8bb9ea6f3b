import { setTimeout as delay } from 'node:timers/promises';
import { phrase, Refusal } from '#phrases';
import { workerId } from '#processes';
import type { Outcome } from '#protocol';
import type { Evidence } from '../../core/actions/journal.js';
import type { Queued } from '../../core/actions/performer.js';
import type { Pin } from '../../core/actions/pinning.js';
import { EVIDENCE_TIMEOUT_MS } from '../../core/actions/typing.js';
import type { Inventory } from '../../core/sessions/inventory.js';
import { DELIVERED, hasReachedModel, recordedOutcome, rejection } from './evidence.js';

/** A message that arrives this soon is not reported as queued first. */
const PROMPTLY_MS = 300;
const LOOK_MS = 50;

/** Follows a message that the agent has taken until its model gets it, however long the worker is busy. */
export function followQueued(
  pin: Pin,
  evidence: Evidence,
  inventory: Inventory,
): Promise<Outcome | Queued> {
  const queued = inQueue(pin, evidence, inventory);
  return Promise.race([queued.ending, delay(PROMPTLY_MS, queued)]);
}

/** An agent records a message only after its hooks have run or it has compacted, which can take minutes. */
export function followUnrecorded(
  error: unknown,
  pin: Pin,
  evidence: Evidence,
  inventory: Inventory,
): Promise<Outcome | Queued> {
  const isUnrecorded = Refusal.reasonFor(error).key === 'not-in-transcript';
  if (!isUnrecorded || inventory.find(pin.localId)?.session.status !== 'busy') throw error;
  return followQueued(pin, evidence, inventory);
}

/** After a restart, the record of a message that was meant for a running turn may be only of its queueing. */
export function recoveredOutcome(
  inventory: Inventory,
  evidence: Evidence,
): Outcome | Queued | undefined {
  const { localId, steered: worker } = evidence;
  const recorded = recordedOutcome(inventory, evidence);
  if (!worker) return recorded;
  if (hasReachedModel(inventory, evidence)) return DELIVERED;
  const isQueued = recorded ?? evidence.isHandedOver;
  return isQueued ? inQueue({ localId, worker }, evidence, inventory) : undefined;
}

function inQueue(pin: Pin, evidence: Evidence, inventory: Inventory): Queued {
  return { state: 'queued', reason: phrase('queued'), ending: delivery(pin, evidence, inventory) };
}

/** It reads the transcript only when that has changed. */
async function delivery(
  { localId, worker }: Pin,
  evidence: Evidence,
  inventory: Inventory,
): Promise<Outcome> {
  let [revision, workedAt] = ['' as string | undefined, Date.now()];
  for (; ; await delay(LOOK_MS, undefined, { ref: false })) {
    const session = inventory.find(localId)?.session;
    const isGone = !session?.process || workerId(session.process) !== worker;
    if (session?.status !== 'idle') workedAt = Date.now();
    const isOver = isGone || Date.now() - workedAt > EVIDENCE_TIMEOUT_MS;
    if (session?.revision === revision && !isOver) continue;
    revision = session?.revision;
    if (hasReachedModel(inventory, evidence)) {
      const now = await inventory.recheck(localId);
      return { ...DELIVERED, turn: now.session.turn };
    }
    if (isGone && evidence.isHandedOver && recordedOutcome(inventory, evidence))
      return { state: 'unknown', reason: phrase('queued-then-stored') };
    if (isGone) return { state: 'failed', reason: phrase('queued-then-ended') };
    if (isOver)
      return (
        rejection(inventory, evidence) ?? { state: 'unknown', reason: phrase('queued-then-lost') }
      );
  }
}
