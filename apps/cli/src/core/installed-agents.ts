import { adapters, type AgentAdapter } from '#agents';
import { Home, HostSettings } from '#config';
import {
  defaultCommands,
  type AgentSettings,
} from '../../../host-agent/src/core/launch/commands.js';
import { programOf } from '../../../host-agent/src/core/launch/launch-checks.js';

export interface InstalledAgent {
  readonly adapter: AgentAdapter;
  /** These words start it. */
  readonly program: readonly string[];
  readonly env: Record<string, string>;
}

/** Finds the agents as `run` does, so one that is only an alias or in a version manager counts. */
export async function installedAgents(): Promise<InstalledAgent[]> {
  const commands = await defaultCommands(adapters, agentSettings());
  return commands.flatMap((command, at) => {
    const program = programOf(command);
    return program ? { adapter: adapters[at]!, program, env: command.env } : [];
  });
}

function agentSettings(): AgentSettings {
  try {
    return new HostSettings(new Home()).read().settings;
  } catch {
    // `doctor` reports a broken file on a line of its own.
    return { agents: {}, acp: {} };
  }
}
