import { isHookMissing, type Launch } from '#agents';
import { phrase, Refusal } from '#phrases';
import { shellQuoted } from '#processes';
import type { Outcome, Plan } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Attempt } from '../../core/actions/performer.js';
import type { Core } from '../../core/core.js';
import { checkedLaunch } from '../../core/launch/origins.js';
import { planWorktree, type NewWorktree } from '../worktrees/new-worktree.js';

type Run = ActionOf<'run'>;
type Services = Pick<Core, 'home' | 'inventory' | 'policy' | 'origins' | 'launcher'>;

export async function planRun(action: Run, services: Services): Promise<Plan> {
  const { launch, worktree } = await prepare(action, services);
  const { source } = services.inventory.agent(action.agent);
  const configured = services.policy.settings.agents[action.agent]?.flags ?? [];
  const flags = source.open ? launch.args : configured;
  // Only flags' names and plain words are shown: a longer value may be a secret.
  const shown = flags.map((word) =>
    /^[\w=-]{0,40}$/.test(word) && !/\d{3}/.test(word)
      ? shellQuoted(word)
      : word.replace(/^(--[\w-]+=)?.*/s, '$1…'),
  );
  const notes = [
    ...(worktree ? [{ ...worktree.note, once: true }] : []),
    ...(shown.length > 0 ? [phrase('host-adds-flags', { flags: shown.join(' ') })] : []),
  ];
  return { notes, directory: worktree?.cwd };
}

/** Starts a new session, with the environment of the owner's login shell. */
export async function run(action: Run, attempt: Attempt, services: Services): Promise<Outcome> {
  const { launch, worktree } = await prepare(action, services);
  attempt.begin();
  await worktree?.create();
  const agent = services.inventory.agent(action.agent);
  await agent.adapter.launching?.create?.(action.localId, launch);
  if (!agent.source.open) return services.launcher.start(agent, action.localId, launch);
  return agent.source.open(action, launch).then(
    () => ({ state: 'done', reason: phrase('started-headless') }),
    (error: unknown) => ({ state: 'failed', reason: Refusal.reasonFor(error) }),
  );
}

async function prepare(
  action: Run,
  { home, inventory, policy, origins, launcher }: Services,
): Promise<{ launch: Launch; worktree?: NewWorktree }> {
  const { adapter, source } = inventory.agent(action.agent);
  if (!adapter.launching && !source.open)
    throw new Refusal('cannot-launch', { agent: adapter.name });
  if (isHookMissing(adapter.hooks)) throw new Refusal('hook-missing', { agent: adapter.name });
  if (source.open && action.model)
    throw new Refusal('cannot-choose-model', { agent: adapter.name });
  if (source.get(action.localId)) throw new Refusal('worker-changed');
  const cwd = policy.assertRunnable(
    action.cwd,
    inventory.all().map(({ session }) => session.cwd),
  );
  if (!source.open) launcher.assertAvailable();
  const { args, env } = await origins.defaultsFor(adapter);
  const launch = checkedLaunch([...args, ...(adapter.launching?.start(action) ?? [])], cwd, env);
  if (!action.worktree) return { launch };
  const worktree = await planWorktree(cwd, action.worktree, { home, policy });
  return { launch: { ...launch, cwd: worktree.cwd }, worktree };
}
