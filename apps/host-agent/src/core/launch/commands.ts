import { aliasFlags, type AgentAdapter } from '#agents';
import type { Settings } from '#config';
import { phrase } from '#phrases';
import type { Phrase } from '#protocol';
import { askLoginShell, type Login } from '#shell';
import { workerEnvironment, type Variables } from './environment.js';

/** This says how an agent is started. None of it ever leaves this host. */
export interface Command {
  /** The first word is the command's name. */
  readonly args: readonly string[];
  readonly env: Variables;
  /** The name stands for these words, which need not be on the PATH. The first is a path. */
  readonly program?: readonly string[];
  /** These say how it differs from what typing the name would start. */
  readonly notes?: readonly Phrase[];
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
  const { program, args = [], isShadowed } = login;
  const { kept = [], dropped = [] } = launching ? aliasFlags(args, flags, launching) : {};
  return {
    args: [command, ...kept, ...flags],
    env: workerEnvironment({ ...login.env, ...storageVariables(adapter), ...env }).env,
    program,
    notes: [
      ...(isShadowed ? [phrase('alias-unused', { command })] : []),
      ...(dropped.length > 0 ? [phrase('alias-flags-dropped', { flags: dropped.join(' ') })] : []),
    ],
  };
}

/** Gives the variables that lead the agent to where this adapter looks. */
export function storageVariables({ storage }: AgentAdapter): Variables {
  const set = Object.entries(storage?.variables ?? {}).filter(([, value]) => value);
  return Object.fromEntries(set) as Variables;
}
