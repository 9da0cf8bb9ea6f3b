import { basename } from 'node:path';
import { withLimits, type AgentAdapter } from '#agents';
import type { Settings } from '#config';
import { askLoginShell, type Login } from '#shell';
import { workerEnvironment, type Variables } from './environment.js';

/** This says how an agent is started. None of it ever leaves this host. */
export interface Command {
  /** The first word is the command's name. */
  readonly args: readonly string[];
  readonly env: Variables;
  /** The name stands for these words, which need not be on the PATH. The first is a path. */
  readonly program?: readonly string[];
}

export type AgentSettings = Pick<Settings['host'], 'agents' | 'acp'>;

interface Configured {
  readonly command: string;
  readonly flags?: string[];
  readonly env?: Variables;
}

/** Gives what typing each agent's name starts in the owner's shell, with the host's settings on top. */
export async function defaultCommands(
  adapters: readonly AgentAdapter[],
  settings: AgentSettings,
): Promise<Command[]> {
  const configured = adapters.map((adapter) => configuredFor(adapter, settings));
  const own = workerEnvironment(process.env as Variables).env;
  // A PATH in the settings says where the program is, whatever the shell would run.
  const asked = configured.map(({ command, env }) =>
    env?.PATH || command.includes('/') ? '' : command,
  );
  const logins = await askLoginShell(own, asked);
  return adapters.map((adapter, at) => commandFrom(adapter, logins[at]!, configured[at]!));
}

function configuredFor(
  { name, launching }: AgentAdapter,
  { agents, acp }: AgentSettings,
): Configured {
  if (launching) return { ...agents[name], command: launching.command };
  const { command = name, args, env } = acp[name.replace(/^acp-/, '')] ?? {};
  return { command, flags: args, env };
}

function commandFrom(
  adapter: AgentAdapter,
  login: Login,
  { command, flags = [], env }: Configured,
): Command {
  const { launching } = adapter;
  const words = login.words ?? [];
  const program = words.slice(0, programLength(words, command));
  // An alias that skips permissions was made for a person who sits at the terminal.
  const aliased = launching
    ? withLimits([command, ...words.slice(program.length)], [], launching.permissions)
    : [command];
  return {
    args: [...aliased, ...flags],
    env: workerEnvironment({ ...login.env, ...storageVariables(adapter), ...env }).env,
    program: login.words && program,
  };
}

/** Gives the variables that lead the agent to where this adapter looks. */
export function storageVariables({ storage }: AgentAdapter): Variables {
  const set = Object.entries(storage?.variables ?? {}).filter(([, value]) => value);
  return Object.fromEntries(set) as Variables;
}

/** In `npx -y @scope/claude-code --verbose`, the program ends with the first word that names the agent. */
function programLength(words: string[], command: string): number {
  const namesIt = (word: string): boolean =>
    !word.startsWith('-') && basename(word).split(/\W/).includes(command);
  const firstFlag = words.findIndex((word) => word.startsWith('-'));
  return words.findIndex(namesIt) + 1 || (firstFlag < 0 ? words.length : firstFlag);
}
