import { isHookMissing, type Launch } from '#agents';
import { workerId } from '#processes';
import type { ActionOf, Outcome, Phrase } from '#protocol';
import { phrase, Refusal } from '#text';
import { checkedLaunch, type Origin } from '../launch/origins.js';
import type { Located } from '../sessions/inventory.js';
import { assertSameTurn, type Attempt, type Host } from './attempt.js';
import { endProcess } from './exit.js';

type Takeover = ActionOf<'takeover'>;

/** What its author should know. Anything that would make the takeover fail is refused here. */
export async function planTakeover(action: Takeover, host: Host): Promise<Phrase[]> {
  const { located, origin, dropped } = await prepare(action, host);
  const { status, mode, process, tool } = located.session;
  const lost = [...dropped, ...origin.lost];
  return [
    phrase(origin.isOwn ? 'keeps-launch' : 'launch-unknown'),
    ...(mode ? [phrase('keeps-mode', { mode })] : []),
    ...(lost.length > 0 ? [phrase('not-carried-over', { names: lost.join(', ') })] : []),
    ...(process ? [phrase('loses-terminal')] : []),
    ...(process && status !== 'idle'
      ? [tool ? phrase('loses-tool', { tool }) : phrase('loses-turn')]
      : []),
  ];
}

/** Moves a session into tmux. The old process is gone before the new one starts: there is no lock. */
export async function takeover(action: Takeover, attempt: Attempt): Promise<Outcome> {
  const { inventory, launcher } = attempt;
  const { origin } = await prepare(action, attempt);
  // Reading a login shell's environment takes long enough for things to have changed.
  const before = await takeable(action, attempt);
  attempt.begin();
  if (before.session.process) await endProcess(before.session.process);

  // The agent records its permission mode as it exits, so the session is read once more.
  await before.source.recheck(action.localId);
  const after = inventory.find(action.localId) ?? {
    ...before,
    session: { ...before.session, process: undefined },
  };
  if (after.session.process) return { state: 'failed', reason: phrase('held-by-another') };
  return launcher.start(after, action.localId, resumption(after, origin).launch);
}

async function prepare(
  action: Takeover,
  host: Host,
): Promise<{ located: Located; origin: Origin; dropped: string[] }> {
  const located = await takeable(action, host);
  host.launcher.assertAvailable();
  const origin = await host.origins.of(located);
  return { located, origin, dropped: resumption(located, origin).dropped };
}

async function takeable(action: Takeover, { inventory }: Host): Promise<Located> {
  const located = await inventory.recheck(action.localId);
  const { process, embedded, contested, status, uncontrolled } = located.session;
  if ((process && workerId(process)) !== action.worker) throw new Refusal('worker-changed');
  if (uncontrolled) throw Refusal.from(uncontrolled);
  if (isHookMissing(located.adapter.hooks))
    throw new Refusal('hook-missing', { agent: located.adapter.name });
  if (located.session.sharesWorker) throw new Refusal('worker-shared');
  if (embedded) throw new Refusal('owned-by-a-program');
  if (contested) throw new Refusal('held-by-another');
  if (located.pane) throw new Refusal('already-in-tmux');
  if (process && status !== 'idle' && !action.force) throw new Refusal('needs-force');
  if (process) assertSameTurn(located.session, action);
  return located;
}

function resumption(
  { adapter, source, session }: Located,
  origin: Origin,
): { launch: Launch; dropped: string[] } {
  if (!adapter.launching) throw new Refusal('cannot-launch', { agent: adapter.name });
  const { command, args, dropped } = adapter.launching.resume(
    session,
    origin.args,
    !!source.transcript(session.localId),
  );
  return { launch: checkedLaunch([...command, ...args], session.cwd, origin.env), dropped };
}
