import { phrase, Refusal } from '#phrases';
import { poll, processes, signalUnlessGone, type ProcessInfo } from '#processes';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Attempt } from '../../core/actions/performer.js';
import { assertSameTurn, recheckPinned } from '../../core/actions/pinning.js';
import type { Core } from '../../core/core.js';

const EXIT_TIMEOUT_MS = 15_000;

/** Ends the agent alone. A pane closes only if the agent was its whole program, as in ours. */
export async function exit(
  action: ActionOf<'exit'>,
  attempt: Attempt,
  { inventory, origins }: Pick<Core, 'inventory' | 'origins'>,
): Promise<Outcome> {
  const located = await recheckPinned(inventory, action);
  const { session, source, isStarting } = located;
  if (session.embedded) throw new Refusal('owned-by-a-program');
  if (session.sharesWorker) throw new Refusal('worker-shared');
  if (!isStarting) assertSameTurn(session, action);
  await origins.noteEnding(located);
  attempt.begin();
  await (source.channel?.(action.localId)?.exit?.() ?? endProcess(session.process!));
  return { state: 'done', reason: phrase('exited') };
}

/** The process is never killed outright, because the agent has its transcript to finish. */
export async function endProcess({ pid, start }: ProcessInfo): Promise<void> {
  const isGone = async (): Promise<boolean> =>
    (await processes.inspect([pid])).get(pid)?.start !== start;
  for (const signal of ['SIGTERM', 'SIGCONT'] as const) {
    // SIGCONT follows, because a suspended process handles nothing until it runs again.
    if (!(await isGone())) signalUnlessGone(pid, signal);
  }
  if (!(await poll(EXIT_TIMEOUT_MS, isGone))) throw new Refusal('still-running');
}
