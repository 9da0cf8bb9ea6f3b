import { isHookMissing, type Launch, type Resumption } from '#agents';
import { phrase, Refusal } from '#phrases';
import { workerId } from '#processes';
import type { Outcome, Plan } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Attempt } from '../../core/actions/performer.js';
import { assertSameTurn } from '../../core/actions/pinning.js';
import type { Core } from '../../core/core.js';
import { addedFlagsNotes } from '../../core/launch/added-flags.js';
import { assertRuns, checkedLaunch } from '../../core/launch/launch-checks.js';
import type { Origin } from '../../core/launch/origins.js';
import type { Located } from '../../core/sessions/inventory.js';
import { endProcess } from './exit.js';

type Takeover = ActionOf<'takeover'>;
type Services = Pick<Core, 'inventory' | 'origins' | 'launcher'>;

const LAUNCH_NOTES = {
  all: 'keeps-launch',
  limits: 'keeps-limits',
  nothing: 'launch-unknown',
} as const;

/** Gives the notes that the author should see. Anything that would make the takeover fail is refused here. */
export async function planTakeover(action: Takeover, services: Services): Promise<Plan> {
  const { located, origin, planned } = await prepare(action, services);
  const { status, process, tool } = located.session;
  const { mode, dropped } = planned;
  const lost = [...dropped, ...origin.lost];
  const notes = [
    phrase(LAUNCH_NOTES[origin.known]),
    ...addedFlagsNotes(origin.added ?? []),
    ...(mode ? [phrase(mode.isKept ? 'keeps-mode' : 'stricter-mode', { mode: mode.name })] : []),
    ...(planned.notes ?? []),
    ...(lost.length > 0 ? [phrase('not-carried-over', { names: lost.join(', ') })] : []),
    ...(process ? [phrase('loses-terminal')] : []),
    ...(process && status !== 'idle'
      ? [tool ? phrase('loses-tool', { tool }) : phrase('loses-turn')]
      : []),
  ];
  return { notes };
}

/** Moves a session into tmux. Its worker is ended only once the program has run and a pane is open. */
export async function takeover(
  action: Takeover,
  attempt: Attempt,
  services: Services,
): Promise<Outcome> {
  const { located, origin, planned } = await prepare(action, services);
  const { cwd, process } = located.session;
  if (process) await assertRuns(checkedLaunch(planned.command, cwd, origin));
  const { launcher } = services;
  return launcher.withPane(located.adapter.name, cwd, async (pane) => {
    const resumed = await vacate(action, attempt, origin, services);
    if (!resumed) return { state: 'failed', reason: phrase('held-by-another') };
    const { launch, mode } = resumed;
    const outcome = await launcher.start(pane, located.adapter.name, action.localId, launch);
    const { key, values } = outcome.reason;
    if (key !== 'started' || !planned.mode?.isKept || !mode || mode.isKept) return outcome;
    const attach = values!.attach!;
    return { ...outcome, reason: phrase('started-stricter', { attach, mode: mode.name }) };
  });
}

/**
 * Ends the old worker, which must be gone before the new one starts, since there is no lock. Gives how
 * to resume, or nothing if another process has taken the session meanwhile.
 */
async function vacate(
  action: Takeover,
  attempt: Attempt,
  origin: Origin,
  services: Services,
): Promise<(Resumption & { launch: Launch }) | undefined> {
  const { inventory, origins } = services;
  // The checks took long enough for things to have changed.
  const before = await recheckTakeable(action, services);
  attempt.begin();
  if (before.session.process) {
    await origins.noteEnding(before);
    await endProcess(before.session.process);
  }

  // The agent records its permission mode as it exits, so the session is read once more.
  await before.source.recheck(action.localId);
  const after = inventory.find(action.localId) ?? {
    ...before,
    session: { ...before.session, process: undefined },
  };
  return after.session.process ? undefined : resumption(after, origin, services);
}

async function prepare(
  action: Takeover,
  services: Services,
): Promise<{ located: Located; origin: Origin; planned: Resumption }> {
  const located = await recheckTakeable(action, services);
  services.launcher.assertAvailable();
  const origin = await services.origins.of(located);
  return { located, origin, planned: await resumption(located, origin, services) };
}

async function recheckTakeable(action: Takeover, { inventory }: Services): Promise<Located> {
  const located = await inventory.recheck(action.localId);
  const { process, embedded, hasRival, status, uncontrolled } = located.session;
  if ((process && workerId(process)) !== action.worker) throw new Refusal('worker-changed');
  if (uncontrolled) throw Refusal.from(uncontrolled);
  if (isHookMissing(located.adapter.hooks))
    throw new Refusal('hook-missing', { agent: located.adapter.name });
  if (located.session.sharesWorker) throw new Refusal('worker-shared');
  if (embedded) throw new Refusal('owned-by-a-program');
  if (hasRival) throw new Refusal('held-by-another');
  if (located.pane) throw new Refusal('already-in-tmux');
  if (process && status !== 'idle' && !action.force) throw new Refusal('needs-force');
  if (process) assertSameTurn(located.session, action);
  return located;
}

async function resumption(
  located: Located,
  origin: Origin,
  { origins }: Services,
): Promise<Resumption & { launch: Launch }> {
  const { adapter, source, session } = located;
  if (!adapter.launching) throw new Refusal('cannot-launch', { agent: adapter.name });
  const resumed = adapter.launching.resume(session, {
    args: origin.args,
    env: origin.env,
    hasUnknownLimits: origin.known === 'nothing',
    transcript: source.transcript(session.localId),
    ...(await origins.endingOf(located)),
  });
  const launch = checkedLaunch([...resumed.command, ...resumed.args], session.cwd, origin);
  return { ...resumed, launch };
}
