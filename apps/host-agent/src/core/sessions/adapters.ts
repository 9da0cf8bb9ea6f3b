import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { acpAdapter, adapters, type AgentAdapter } from '#agents';
import type { Policy } from '../policy/policy.js';

/** Gives the built-in adapters, and one for each ACP agent that is configured or has left logs. */
export function adaptersFor(policy: Policy, acpFolder: string): AgentAdapter[] {
  const earlier = existsSync(acpFolder) ? readdirSync(acpFolder, { withFileTypes: true }) : [];
  const names = new Set([
    ...Object.keys(policy.settings.acp),
    ...earlier.filter((each) => each.isDirectory()).map(({ name }) => name),
  ]);
  return [
    ...adapters,
    ...[...names].map((name) =>
      acpAdapter(
        `acp-${name}`,
        join(acpFolder, name),
        () => policy.settings.acp[name]?.auth_method,
      ),
    ),
  ];
}
