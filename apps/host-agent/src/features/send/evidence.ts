import { phrase } from '#phrases';
import type { Outcome } from '#protocol';
import { snippet, visibleLetters } from '#text';
import type { Evidence } from '../../core/actions/journal.js';
import type { Inventory } from '../../core/sessions/inventory.js';

export const DELIVERED: Outcome = { state: 'done', reason: phrase('delivered') };

export function evidenceFor(
  { localId, text }: Pick<Evidence, 'localId' | 'text'>,
  inventory: Inventory,
): Evidence {
  return { localId, text, mark: inventory.locate(localId).source.transcript(localId)?.mark() ?? 0 };
}

function isInTranscript(inventory: Inventory, { localId, mark, text }: Evidence): boolean {
  const prompts = inventory.find(localId)?.source.transcript(localId)?.promptsSince(mark) ?? [];
  return prompts.some((prompt) => visibleLetters(prompt) === visibleLetters(text));
}

/** An agent may give its model several queued messages as the lines of one. */
export function hasReachedModel(inventory: Inventory, { localId, mark, text }: Evidence): boolean {
  const lines = (each: string): string =>
    `\n${each.split('\n').map(visibleLetters).filter(Boolean).join('\n')}\n`;
  const prompts = inventory.find(localId)?.source.transcript(localId)?.deliveredSince(mark) ?? [];
  return prompts.some((prompt) => lines(prompt).includes(lines(text)));
}

export function rejection(inventory: Inventory, { localId, mark }: Evidence): Outcome | undefined {
  const { adapter, source } = inventory.find(localId) ?? {};
  const path = source?.transcript(localId)?.path;
  const reason = path ? adapter?.typing?.rejectionSince?.(path, mark) : undefined;
  if (reason === undefined) return undefined;
  return { state: 'failed', reason: phrase('blocked-by-hook', { output: snippet(reason, 400) }) };
}

/** Returns how a send ended, once the agent has recorded the message or a hook's refusal of it. */
export function recordedOutcome(inventory: Inventory, evidence: Evidence): Outcome | undefined {
  return (
    rejection(inventory, evidence) ?? (isInTranscript(inventory, evidence) ? DELIVERED : undefined)
  );
}
