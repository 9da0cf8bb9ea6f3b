import type { Status } from '#protocol';
import type { Summary } from '../../shared/jsonl/summary.js';
import type { PidFileEntry } from '../../shared/workers/pid-files.js';

/**
 * The transcript gets this long to catch up with the registry. A task that was killed may never be
 * reported, and under `shell` one is still running, which may be a server that never ends.
 */
const CATCH_UP_MS = { idle: 10_000, shell: 3000 };

export function statusOf(entry: PidFileEntry, summary: Summary | undefined): Status {
  const { status } = entry;
  if (status === 'waiting') return 'waiting';
  // `shell` is a finished turn with a command left in the background. No status is still starting.
  const isIdle = status === 'idle' || status === 'shell';
  return isIdle && !isAnswerDue(entry, summary) ? 'idle' : 'busy';
}

/**
 * When background work ends, the registry says `idle` for a moment before the worker takes up the
 * result, and again before its answer is in the transcript. The last words then are "I have started".
 */
export function isAnswerDue(entry: PidFileEntry, summary: Summary | undefined): boolean {
  const { status, statusUpdatedAt, updatedAt = 0, startedAt = 0 } = entry;
  if (!summary?.backgroundTasks || (status !== 'idle' && status !== 'shell')) return false;
  const { backgroundTasks, isWorking, spokeAt = 0 } = summary;
  const waited = Math.abs(Date.now() - (statusUpdatedAt ?? updatedAt));
  return (
    (backgroundTasks.length > 0 || !!isWorking) &&
    spokeAt >= startedAt &&
    waited < CATCH_UP_MS[status]
  );
}
