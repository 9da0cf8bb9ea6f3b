import { isHookMissing, type Launch } from '#agents';
import { phrase, Refusal } from '#phrases';
import type { Outcome, Phrase, Plan } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Attempt } from '../../core/actions/performer.js';
import type { Core } from '../../core/core.js';
import { addedFlagsNotes } from '../../core/launch/added-flags.js';
import { checkedLaunch } from '../../core/launch/launch-checks.js';
import type { Agent } from '../../core/sessions/inventory.js';
import { planWorktree, type NewWorktree } from '../worktrees/new-worktree.js';

type Run = ActionOf<'run'>;
type Services = Pick<Core, 'home' | 'inventory' | 'policy' | 'origins' | 'launcher'>;

export async function planRun(action: Run, services: Services): Promise<Plan> {
  const { notes, worktree } = await prepare(action, services);
  return {
    notes: [...(worktree ? [{ ...worktree.note, once: true }] : []), ...notes],
    directory: worktree?.cwd,
  };
}

/** Starts a new session, with the environment of the owner's login shell. */
export async function run(action: Run, attempt: Attempt, services: Services): Promise<Outcome> {
  const { agent, launch, worktree } = await prepare(action, services);
  const { launcher } = services;
  const create = async (): Promise<void> => {
    attempt.begin();
    await worktree?.create();
    await agent.adapter.launching?.create?.(action.localId, launch);
  };
  if (!agent.source.open)
    return launcher.withPane(action.agent, launch.cwd, async (pane) => {
      await create();
      return launcher.start(pane, action.agent, action.localId, launch);
    });
  await create();
  return agent.source.open(action, launch).then(
    () => ({ state: 'done', reason: phrase('started-headless') }),
    (error: unknown) => ({ state: 'failed', reason: Refusal.reasonFor(error) }),
  );
}

async function prepare(
  action: Run,
  { home, inventory, policy, origins, launcher }: Services,
): Promise<{ agent: Agent; launch: Launch; notes: Phrase[]; worktree?: NewWorktree }> {
  const { adapter, source } = inventory.agent(action.agent);
  if (!adapter.launching && !source.open)
    throw new Refusal('cannot-launch', { agent: adapter.name });
  if (source.open && action.model)
    throw new Refusal('cannot-choose-model', { agent: adapter.name });
  if (inventory.holderOf(action.localId)?.source.get(action.localId))
    throw new Refusal('worker-changed');
  const cwd = policy.assertRunnable(
    action.cwd,
    inventory.all().map(({ session }) => session.cwd),
  );
  if (!source.open) launcher.assertAvailable();
  const origin = await origins.defaultsFor(adapter);
  // The owner's shell may keep the agent's files in another folder than the host-agent would.
  const agent = await inventory.agentWith(adapter.name, origin.env, cwd);
  if (isHookMissing(agent.adapter.hooks))
    throw new Refusal('hook-missing', { agent: adapter.name });
  const args = action.model ? withoutModel(origin.args) : origin.args;
  const launch = checkedLaunch([...args, ...(adapter.launching?.start(action) ?? [])], cwd, origin);
  const notes = [...addedFlagsNotes(args.slice(1)), ...(origin.notes ?? [])];
  if (!action.worktree) return { agent, launch, notes };
  const worktree = await planWorktree(cwd, action.worktree, { home, policy });
  return { agent, notes, launch: { ...launch, cwd: worktree.cwd }, worktree };
}

/** Some agents refuse to be given a model twice. */
function withoutModel(args: readonly string[]): string[] {
  const isFlag = (word = ''): boolean => /^(-m|--model)$/.test(word);
  return args.filter((word, at) => !isFlag(word.split('=')[0]) && !isFlag(args[at - 1]));
}
