import type { Channel } from '#agents';
import { phrase, Refusal } from '#phrases';
import { poll } from '#processes';
import { asTyped } from '#prompts';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Attempt } from '../../core/actions/performer.js';
import { recheckPinned } from '../../core/actions/pinning.js';
import type { Inventory } from '../../core/sessions/inventory.js';
import { assertAttachable } from './attachments.js';
import { evidenceFor, recordedOutcome, TRANSCRIPT_TIMEOUT_MS } from './evidence.js';
import { typeIntoPane, type Services } from './typing.js';

type Send = ActionOf<'send'>;

const TURN_TIMEOUT_MS = 5000;

/** Gives one message to an idle agent, and reports it only once the transcript has it. */
export async function send(action: Send, attempt: Attempt, services: Services): Promise<Outcome> {
  const { inventory } = services;
  const { localId, text } = action;
  const { adapter, source, session } = await recheckPinned(inventory, action);
  if (asTyped(adapter.promptRules, text) !== text) throw new Refusal('text-not-as-shown');
  assertAttachable(action, services);

  const channel = source.channel?.(localId);
  if (!channel && !adapter.typing) throw new Refusal('not-taking-keys');
  const outcome = await (channel
    ? sendByChannel(action, attempt, inventory, channel)
    : typeIntoPane(action, attempt, services, adapter.typing!));
  return outcome.state === 'done'
    ? { ...outcome, turn: await turnAfter(session.turn, localId, inventory) }
    : outcome;
}

/** An agent may record a message as queued a moment before it begins the turn that answers it. */
async function turnAfter(
  earlier: string | undefined,
  localId: string,
  inventory: Inventory,
): Promise<string | undefined> {
  const latest = async (): Promise<string | undefined> =>
    (await inventory.recheck(localId).catch(() => undefined))?.session.turn;
  await poll(TURN_TIMEOUT_MS, async () => (await latest()) !== earlier);
  return latest();
}

async function sendByChannel(
  action: Send,
  attempt: Attempt,
  inventory: Inventory,
  channel: Channel,
): Promise<Outcome> {
  const { status } = inventory.locate(action.localId).session;
  if (status !== 'idle')
    return { state: 'waiting', reason: phrase(status === 'waiting' ? 'wait-dialog' : 'wait-busy') };
  const evidence = evidenceFor(action, inventory);
  attempt.begin(evidence);
  if ((await channel.send(action.text)) === 'declined') {
    attempt.retract();
    await inventory.recheck(action.localId);
    return { state: 'waiting', reason: phrase('wait-busy') };
  }
  const outcome = await poll(TRANSCRIPT_TIMEOUT_MS, () => recordedOutcome(inventory, evidence));
  if (!outcome) throw new Refusal('not-in-transcript');
  return outcome;
}
