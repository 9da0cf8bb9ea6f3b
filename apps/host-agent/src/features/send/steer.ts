import { setTimeout as delay } from 'node:timers/promises';
import type { Steer } from '#agents';
import { phrase } from '#phrases';
import { workerId } from '#processes';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Evidence } from '../../core/actions/journal.js';
import type { Attempt, Queued } from '../../core/actions/performer.js';
import { EVIDENCE_TIMEOUT_MS, typeIntoPane } from '../../core/actions/typing.js';
import type { Core } from '../../core/core.js';
import type { Inventory } from '../../core/sessions/inventory.js';
import { DELIVERED, evidenceFor, hasReachedModel, recordedOutcome, rejection } from './evidence.js';

type Send = ActionOf<'send'>;

const QUEUED = { state: 'queued', reason: phrase('queued') } as const;
/** A message that arrives this soon is not reported as queued first. */
const PROMPTLY_MS = 300;
const LOOK_MS = 50;

/** Hands a message to the running turn. The agent queues it, and its model gets it at the next step. */
export async function steer(action: Send, attempt: Attempt, core: Core): Promise<Outcome | Queued> {
  const { inventory } = core;
  const { adapter, source } = inventory.locate(action.localId);
  const evidence: Evidence = { ...evidenceFor(action, inventory), isMidTurn: true };
  const begin = (): (() => Outcome | undefined) => {
    attempt.begin(evidence);
    return () => recordedOutcome(inventory, evidence);
  };
  const steering = source.steering?.(action.localId);
  const handed = await (steering
    ? handOver(steering, action, attempt, evidence, core)
    : typeIntoPane({ ...action, isMidTurn: true, begin }, core, adapter.typing!));
  if (handed.state !== 'done' && handed.state !== 'queued') return handed;
  const ending = delivery(action, evidence, inventory);
  return Promise.race([ending, delay(PROMPTLY_MS, { ...QUEUED, ending })]);
}

async function handOver(
  steering: Steer,
  { localId, text }: Send,
  attempt: Attempt,
  evidence: Evidence,
  { inventory, watcher }: Core,
): Promise<Outcome> {
  attempt.begin(evidence);
  if ((await steering(text)) !== 'declined') return QUEUED;
  attempt.retract();
  // While the status lags behind, the hub would try again at once, and again.
  const { status } = (await inventory.recheck(localId)).session;
  const reason = phrase('wait-turn');
  if (status === 'busy')
    watcher.obstacles.raise(localId, { reason, status, isCleared: async () => true });
  return { state: 'waiting', reason };
}

/** It reads the transcript only when that has changed. */
async function delivery(
  { localId, worker }: Send,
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
    if (isGone) return { state: 'failed', reason: phrase('queued-then-ended') };
    if (isOver)
      return (
        rejection(inventory, evidence) ?? { state: 'unknown', reason: phrase('queued-then-lost') }
      );
  }
}
