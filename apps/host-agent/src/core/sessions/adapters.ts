import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { acpAdapter, adapters, capabilitiesOf, type AgentAdapter } from '#agents';
import { versionOf } from '#processes';
import type { LocalAgent } from '#protocol';
import { snippet } from '#text';
import type { Origins } from '../launch/origins.js';
import type { Policy } from '../policy/policy.js';
import type { Inventory } from './inventory.js';

/** The built-in adapters, and one for each ACP agent that is configured or has left logs. */
export function adaptersFor({ settings }: Policy, acpFolder: string): AgentAdapter[] {
  const earlier = existsSync(acpFolder) ? readdirSync(acpFolder, { withFileTypes: true }) : [];
  const names = new Set([
    ...Object.keys(settings.acp),
    ...earlier.filter((each) => each.isDirectory()).map(({ name }) => name),
  ]);
  return [
    ...adapters,
    ...[...names].map((name) => acpAdapter(`acp-${name}`, join(acpFolder, name))),
  ];
}

/** Runs each agent's `--version`, so it is done only when somebody asks. */
export function surveyAgents(inventory: Inventory, origins: Origins): Promise<LocalAgent[]> {
  // An agent that is also driven through ACP is one program.
  const versions = new Map<string, Promise<string | undefined>>();
  return Promise.all(
    inventory.agents.map(async ({ adapter }) => {
      const { name } = adapter;
      const { args, env } = await origins.byDefault(adapter);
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
