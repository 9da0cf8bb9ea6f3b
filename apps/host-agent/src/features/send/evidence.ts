import { phrase } from '#phrases';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import { snippet, visibleLetters } from '#text';
import type { Evidence } from '../../core/actions/journal.js';
import type { Inventory } from '../../core/sessions/inventory.js';

const DELIVERED: Outcome = { state: 'done', reason: phrase('delivered') };
export const TRANSCRIPT_TIMEOUT_MS = 10_000;

export function evidenceFor({ localId, text }: ActionOf<'send'>, inventory: Inventory): Evidence {
  return { localId, text, mark: inventory.locate(localId).source.transcript(localId)?.mark() ?? 0 };
}

function isInTranscript(inventory: Inventory, { localId, mark, text }: Evidence): boolean {
  const prompts = inventory.find(localId)?.source.transcript(localId)?.promptsSince(mark) ?? [];
  return prompts.some((prompt) => visibleLetters(prompt) === visibleLetters(text));
}

/** Returns how a send ended, once the agent has recorded the message or a hook's refusal of it. */
export function recordedOutcome(inventory: Inventory, evidence: Evidence): Outcome | undefined {
  const { adapter, source } = inventory.find(evidence.localId) ?? {};
  const path = source?.transcript(evidence.localId)?.path;
  const reason = path ? adapter?.typing?.rejectionSince?.(path, evidence.mark) : undefined;
  if (reason !== undefined)
    return { state: 'failed', reason: phrase('blocked-by-hook', { output: snippet(reason, 400) }) };
  return isInTranscript(inventory, evidence) ? DELIVERED : undefined;
}
