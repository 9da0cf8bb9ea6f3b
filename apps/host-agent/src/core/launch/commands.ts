import { basename } from 'node:path';
import { withLimits, type AgentAdapter } from '#agents';
import type { Settings } from '#config';
import { askLoginShell } from '#shell';
import { workerEnvironment, type Variables } from './environment.js';

/** This says how an agent is started. None of it ever leaves this host. */
export interface Command {
  /** The first word is the command's name. */
  readonly args: readonly string[];
  readonly env: Variables;
  /** The name stands for these words, which need not be on the PATH. The first is a path. */
  readonly program?: readonly string[];
}

/** Gives what typing the agent's name starts in the owner's shell, with the host's settings on top. */
export async function defaultCommand(
  adapter: AgentAdapter,
  { agents, acp }: Pick<Settings['host'], 'agents' | 'acp'>,
): Promise<Command> {
  const { name, launching } = adapter;
  const named = acp[name.replace(/^acp-/, '')];
  const { flags = [], env } =
    (launching ? agents[name] : named && { flags: named.args, env: named.env }) ?? {};
  const command = launching?.command ?? named?.command ?? name;
  // A PATH in the settings says where the program is, whatever the shell would run.
  const asked = env?.PATH || command.includes('/') ? undefined : command;
  const login = await askLoginShell(workerEnvironment(process.env as Variables).env, asked);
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
