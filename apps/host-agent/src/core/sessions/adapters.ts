import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { acpAdapter, type AgentAdapter } from '#agents';
import type { Policy } from '../policy/policy.js';
import type { AgentFolders } from './agent-folders.js';

/** Gives an adapter for each folder of a built-in agent, and for each ACP agent that is configured or has left logs. */
export function adaptersFor(
  policy: Policy,
  folders: AgentFolders,
  acpFolder: string,
): AgentAdapter[] {
  const earlier = existsSync(acpFolder) ? readdirSync(acpFolder, { withFileTypes: true }) : [];
  const names = new Set([
    ...Object.keys(policy.settings.acp),
    ...earlier.filter((each) => each.isDirectory()).map(({ name }) => name),
  ]);
  return [
    ...folders.adapters,
    ...[...names].map((name) =>
      acpAdapter(
        `acp-${name}`,
        join(acpFolder, name),
        () => policy.settings.acp[name]?.auth_method,
      ),
    ),
  ];
}
