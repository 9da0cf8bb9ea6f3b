import { z } from 'zod';
import type { Mode, Option } from '../../contract/index.js';

/** These go from the strictest. */
const ACTIONS = ['deny', 'ask', 'allow'] as const;
/** Each of these outweighs all that follow it, as a shell can also edit, and reach anything. */
const POWERS = ['bash', 'edit', 'external_directory', 'webfetch'];

export const Rule = z.object({
  permission: z.string(),
  pattern: z.string(),
  action: z.enum(ACTIONS),
});

type Agent = Option & { permission: z.infer<typeof Rule>[] };

/** A mode is one of OpenCode's primary agents, and the user's settings can give any of them any rights. */
export function modesFrom(agents: Agent[]): Mode[] {
  const build = agents.find(({ name }) => name === 'build');
  const hasFreeShell = (agent: Agent): boolean => actionOn('bash', agent) === 'allow';
  return agents.map((agent) => ({
    name: agent.name,
    about: agent.about,
    rank: rankOf(agent),
    ...(build && !hasFreeShell(build) && hasFreeShell(agent) && { bypasses: true }),
  }));
}

function rankOf(agent: Agent): number {
  const rights = POWERS.reduce(
    (above, power) => above * ACTIONS.length + ACTIONS.indexOf(actionOn(power, agent)),
    0,
  );
  // With the same rights as another, the plan agent is still told to change nothing.
  return rights * 2 + (agent.name === 'plan' ? 0 : 1);
}

/** The last rule that covers every use decides. */
function actionOn(power: string, { permission: rules }: Agent): (typeof ACTIONS)[number] {
  const rule = rules.findLast(
    ({ permission, pattern }) => pattern === '*' && [power, '*'].includes(permission),
  );
  return rule?.action ?? 'ask';
}
