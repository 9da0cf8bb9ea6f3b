import { capabilitiesOf } from '#agents';
import { agentsCall } from '#features/agents';
import { versionOf } from '#processes';
import type { LocalAgent } from '#protocol';
import { snippet } from '#text';
import type { Feature } from '../../core/core.js';
import { defaultCommands } from '../../core/launch/commands.js';
import { programOf } from '../../core/launch/launch-checks.js';
import type { Policy } from '../../core/policy/policy.js';
import type { Inventory } from '../../core/sessions/inventory.js';

export const agentsFeature: Feature = ({ link, inventory, policy }) => {
  link.serve(agentsCall, () => surveyAgents(inventory, policy));
};

/** Runs each agent's `--version`, so it is done only when somebody asks. */
async function surveyAgents(inventory: Inventory, policy: Policy): Promise<LocalAgent[]> {
  const adapters = inventory.agents.map(({ adapter }) => adapter);
  const commands = await defaultCommands(adapters, policy.settings);
  // An agent that is also driven through ACP is one program.
  const versions = new Map<string, Promise<string | undefined>>();
  return Promise.all(
    adapters.map(async (adapter, at) => {
      const { name } = adapter;
      const command = commands[at]!;
      const program = programOf(command);
      const key = String(program);
      if (program && !versions.has(key)) versions.set(key, versionOf(program, command.env));
      const version = await versions.get(key);
      const problem = inventory.problemOf(name);
      return {
        name,
        capabilities: capabilitiesOf(adapter),
        installed: !!program,
        version,
        problem: problem && snippet(problem, 300),
      };
    }),
  );
}
