import which from 'which';
import { capabilitiesOf } from '#agents';
import { agentsCall } from '#features/agents';
import { versionOf } from '#processes';
import type { LocalAgent } from '#protocol';
import { snippet } from '#text';
import type { Feature } from '../../core/core.js';
import type { Origins } from '../../core/launch/origins.js';
import type { Inventory } from '../../core/sessions/inventory.js';

export const agentsFeature: Feature = ({ link, inventory, origins }) => {
  link.serve(agentsCall, () => surveyAgents(inventory, origins));
};

/** Runs each agent's `--version`, so it is done only when somebody asks. */
function surveyAgents(inventory: Inventory, origins: Origins): Promise<LocalAgent[]> {
  // An agent that is also driven through ACP is one program.
  const versions = new Map<string, Promise<string | undefined>>();
  return Promise.all(
    inventory.agents.map(async ({ adapter }) => {
      const { name } = adapter;
      const { args, env } = await origins.defaultsFor(adapter);
      const file = await which(args[0]!, { path: env.PATH, nothrow: true });
      if (file && !versions.has(file)) versions.set(file, versionOf(file, env));
      const version = file ? await versions.get(file) : undefined;
      const problem = inventory.problemOf(name);
      return {
        name,
        capabilities: capabilitiesOf(adapter),
        installed: !!file,
        version,
        problem: problem && snippet(problem, 300),
      };
    }),
  );
}
