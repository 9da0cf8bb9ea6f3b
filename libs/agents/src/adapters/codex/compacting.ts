import { Refusal } from '#phrases';
import { snippet } from '#text';
import type { CommandResult } from '../../contract/index.js';
import { resultOnceEnded } from '../../shared/controls/ending.js';
import { textOf } from '../../shared/messages/content.js';
import type { Thread } from './thread.js';

/** `start` has Codex begin to compact, which it does in a turn of its own. */
export async function compact(
  thread: Thread,
  args: string,
  start: () => Promise<unknown>,
): Promise<CommandResult> {
  // Codex takes `/compact` with words after it for a message.
  if (args) throw new Refusal('command-takes-no-words', { name: '/compact' });
  const events = thread.eventsFromNow();
  await start();
  return resultOnceEnded(thread.isLive, () => {
    const end = events().find(({ type }) => type === 'task_complete' || type === 'turn_aborted');
    if (!end) return undefined;
    if (end.type === 'task_complete' && !end.error) return {};
    const output = snippet(textOf(end.error?.message)) || 'Interrupted';
    throw new Refusal('command-refused', { output });
  });
}
