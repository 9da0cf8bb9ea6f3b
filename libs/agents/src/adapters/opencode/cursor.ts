import { createHash } from 'node:crypto';
import type { Message } from '#protocol';
import { messagesIn } from './messages.js';
import type { Step } from './tables.js';

/**
 * Rows change in place, but none before the model's latest step. So a cursor names that step, and
 * has the count and a digest of the messages from there on.
 */
export function cursorAt(newestFirst: Iterable<Step>): string {
  const open: Step[] = [];
  for (const step of newestFirst) {
    open.unshift(step);
    if (step.info.role === 'assistant') break;
  }
  return cursorOf(open[0]?.id ?? '', open.flatMap(messagesIn));
}

/** Returns what follows the cursor, given all from its step on. Nothing if what it covered has changed. */
export function unseen(cursor: string, messages: Message[]): Message[] | undefined {
  const [stepId = '', count] = cursor.split('.');
  const seen = messages.slice(0, Number(count));
  return cursorOf(stepId, seen) === cursor ? messages.slice(seen.length) : undefined;
}

function cursorOf(stepId: string, messages: Message[]): string {
  const digest = createHash('sha256').update(messages.map(({ id }) => id).join());
  return `${stepId}.${messages.length}.${digest.digest('hex').slice(0, 12)}`;
}
