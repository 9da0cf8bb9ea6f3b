import { capabilitiesOf } from '#agents';
import { agentsCall } from '#features/agents';
import { versionOf } from '#processes';
import type { LocalAgent } from '#protocol';
import { snippet } from '#text';
import type { Feature } from '../../core/core.js';
import { programOf } from '../../core/launch/launch-checks.js';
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
      const origin = await origins.defaultsFor(adapter);
      const program = programOf(origin);
      const key = String(program);
      if (program && !versions.has(key)) versions.set(key, versionOf(program, origin.env));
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
