import { z } from 'zod';
import type { Mode, Option } from '../../contract/index.js';

/** These go from the strictest. */
const ACTIONS = ['deny', 'ask', 'allow'] as const;
const POWERS = ['bash', 'edit', 'external_directory', 'webfetch'];

export const Rule = z.object({
  permission: z.string(),
  pattern: z.string(),
  action: z.enum(ACTIONS),
});

type Agent = Option & { permission: z.infer<typeof Rule>[] };

/**
 * A mode is one of OpenCode's primary agents, and the user's settings can give any of them any rights.
 * So they have no order, and each is ranked against the current one, or all where that is not known.
 */
export function modesFrom(agents: Agent[], current: string | undefined): Mode[] {
  const build = agents.find(({ name }) => name === 'build');
  const possible = agents.filter(({ name }) => name === (current ?? name));
  const hasFreeShell = (agent: Agent): boolean => actionOn('bash', agent) === 'allow';
  return agents.map((agent) => ({
    name: agent.name,
    about: agent.about,
    rank: Number(possible.some((other) => doesMore(agent, other))),
    ...(build && !hasFreeShell(build) && hasFreeShell(agent) && { bypasses: true }),
  }));
}

function doesMore(agent: Agent, other: Agent): boolean {
  const levelOf = (power: string, each: Agent): number => ACTIONS.indexOf(actionOn(power, each));
  // Whatever its rights, the plan agent is told to change nothing.
  const leavesPlan = other.name === 'plan' && agent.name !== 'plan';
  return leavesPlan || POWERS.some((power) => levelOf(power, agent) > levelOf(power, other));
}

/** The last rule that covers every use decides. */
function actionOn(power: string, { permission: rules }: Agent): (typeof ACTIONS)[number] {
  const rule = rules.findLast(
    ({ permission, pattern }) => pattern === '*' && [power, '*'].includes(permission),
  );
  return rule?.action ?? 'ask';
}
