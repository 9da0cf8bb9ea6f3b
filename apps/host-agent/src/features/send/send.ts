import type { Channel, Typing } from '#agents';
import { phrase, Refusal } from '#phrases';
import { poll } from '#processes';
import { asTyped } from '#prompts';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Attempt, Queued } from '../../core/actions/performer.js';
import { recheckPinned } from '../../core/actions/pinning.js';
import { turnAfter } from '../../core/actions/turn-end.js';
import { EVIDENCE_TIMEOUT_MS, typeIntoPane } from '../../core/actions/typing.js';
import type { Core } from '../../core/core.js';
import type { Inventory } from '../../core/sessions/inventory.js';
import { isSteerable } from '../../core/sessions/watcher.js';
import { assertAttachable } from './attachments.js';
import { evidenceFor, recordedOutcome } from './evidence.js';
import { steer } from './steer.js';

type Send = ActionOf<'send'>;

/** Gives one message to an agent, and reports it as delivered only once the transcript has it. */
export async function send(action: Send, attempt: Attempt, core: Core): Promise<Outcome | Queued> {
  const { inventory } = core;
  const { localId, text, urgency } = action;
  const located = await recheckPinned(inventory, action);
  const { adapter, source, session } = located;
  if (asTyped(adapter.promptRules, text) !== text) throw new Refusal('text-not-as-shown');
  assertAttachable(action, core);
  if (urgency === 'now' && session.status === 'busy' && isSteerable(located))
    return steer(action, attempt, core);

  const channel = source.channel?.(localId);
  if (!channel && !adapter.typing) throw new Refusal('not-taking-keys');
  const outcome = await (channel
    ? sendByChannel(action, attempt, inventory, channel)
    : sendByKeys(action, attempt, core, adapter.typing!));
  return outcome.state === 'done'
    ? { ...outcome, turn: await turnAfter(session.turn, localId, inventory) }
    : outcome;
}

function sendByKeys(action: Send, attempt: Attempt, core: Core, typing: Typing): Promise<Outcome> {
  const begin = (): (() => Outcome | undefined) => {
    // The worker may have changed its directory in a turn that ended only just now.
    assertAttachable(action, core);
    const evidence = evidenceFor(action, core.inventory);
    attempt.begin(evidence);
    return () => recordedOutcome(core.inventory, evidence);
  };
  return typeIntoPane({ ...action, begin }, core, typing);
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
  const outcome = await poll(EVIDENCE_TIMEOUT_MS, () => recordedOutcome(inventory, evidence));
  if (!outcome) throw new Refusal('not-in-transcript');
  return outcome;
}
