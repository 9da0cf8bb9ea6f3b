import type { Channel } from '#agents';
import { phrase, Refusal } from '#phrases';
import { poll } from '#processes';
import { asTyped } from '#prompts';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Evidence } from '../../core/actions/journal.js';
import type { Attempt, Queued } from '../../core/actions/performer.js';
import { recheckPinned } from '../../core/actions/pinning.js';
import { turnAfter } from '../../core/actions/turn-end.js';
import { EVIDENCE_TIMEOUT_MS, typeIntoPane } from '../../core/actions/typing.js';
import type { Core } from '../../core/core.js';
import type { Inventory } from '../../core/sessions/inventory.js';
import { isSteerable } from '../../core/sessions/watcher.js';
import { assertAttachable } from './attachments.js';
import { evidenceFor, recordedOutcome } from './evidence.js';
import { followUnrecorded } from './queued.js';
import { steer } from './steer.js';

type Send = ActionOf<'send'>;
type Begin = () => () => Outcome | undefined;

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
  let evidence: Evidence | undefined;
  const begin: Begin = () => {
    // The worker may have changed its directory in a turn that ended only just now.
    assertAttachable(action, core);
    const sought = (evidence = evidenceFor(action, inventory));
    attempt.begin(sought);
    return () => recordedOutcome(inventory, sought);
  };
  try {
    const outcome = await (channel
      ? sendByChannel(action, { begin, retract: () => attempt.retract() }, inventory, channel)
      : typeIntoPane({ ...action, begin }, core, adapter.typing!));
    if (outcome.state !== 'done') return outcome;
    return { ...outcome, turn: await turnAfter(session.turn, localId, inventory) };
  } catch (error) {
    return followUnrecorded(error, action, evidence!, inventory);
  }
}

async function sendByChannel(
  action: Send,
  { begin, retract }: { begin: Begin; retract: () => void },
  inventory: Inventory,
  channel: Channel,
): Promise<Outcome> {
  const { status } = inventory.locate(action.localId).session;
  if (status !== 'idle')
    return { state: 'waiting', reason: phrase(status === 'waiting' ? 'wait-dialog' : 'wait-busy') };
  const recorded = begin();
  if ((await channel.send(action.text)) === 'declined') {
    retract();
    await inventory.recheck(action.localId);
    return { state: 'waiting', reason: phrase('wait-busy') };
  }
  const outcome = await poll(EVIDENCE_TIMEOUT_MS, recorded);
  if (!outcome) throw new Refusal('not-in-transcript');
  return outcome;
}
