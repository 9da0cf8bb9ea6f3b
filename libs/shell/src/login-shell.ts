import { basename } from 'node:path';
import which from 'which';
import { Refusal } from '#phrases';
import { runShell, type Printed } from './run-shell.js';
import { MARKERS, scriptFor, whichShellScript } from './scripts.js';
import { tracedCall } from './traced-call.js';

type Variables = Record<string, string>;

/** This is what a person has at their prompt. */
export interface Login {
  readonly env: Variables;
  /** The command runs these words, of which the first is a path. They are absent if it runs nothing. */
  readonly words?: string[];
}

const INTERACTIVE_TIMEOUT_MS = 10_000;
const FALLBACK_TIMEOUT_MS = 4000;

/** Many profiles start tmux unless they seem to be in it. A worker will be, but this names no server. */
const AS_IF_IN_TMUX = { TMUX: '/nonexistent/agentmesh,0,0', TERM: 'screen-256color' };
/** In any other locale, a shell garbles the paths in its trace. */
const UTF8 = { LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' };

/**
 * Asks the login shell for its environment, and for what `command` means there. The shell is interactive
 * too, because that is where aliases, version managers and gateways are usually set up. The PATH of
 * `own`, the environment that it starts with, remains as a last resort.
 */
export async function askLoginShell(own: Variables, command?: string): Promise<Login> {
  const shell = own.SHELL || '/bin/sh';
  const ask = async (
    program: string,
    flags: string[],
    env: Variables,
    timeoutMs = INTERACTIVE_TIMEOUT_MS,
  ): Promise<Printed & { login?: Login }> => {
    const script = scriptFor(program, command);
    const printed = await runShell([program, ...flags, '-c', script], { env, timeoutMs });
    return { ...printed, login: loginIn(printed, command, own.PATH) };
  };

  const env = { ...UTF8, ...own, ...AS_IF_IN_TMUX };
  const { login, isTimedOut } = await ask(shell, ['-i', '-l'], env);
  // Most terminals on Linux read .bashrc, which a login shell does only if its profile says so.
  if (login && command && !login.words && basename(shell) === 'bash') {
    const { login: inTerminal } = await ask(shell, ['-i'], login.env, FALLBACK_TIMEOUT_MS);
    if (inTerminal?.words) return inTerminal;
  }
  if (login) return login;

  const successor = isTimedOut ? undefined : await successorOf(shell, env);
  const inSuccessor = successor && (await ask(successor.shell, ['-i'], successor.env)).login;
  if (inSuccessor) return inSuccessor;

  // What waits for a person is mostly left out of a shell that is not interactive.
  for (const flags of [['-l'], []]) {
    const quiet = await ask(shell, flags, env, FALLBACK_TIMEOUT_MS);
    if (quiet.login) return quiet.login;
    if (quiet.isTimedOut) break;
  }
  throw new Refusal('login-shell-failed', { shell });
}

/** A profile that ends in `exec fish` never gets to a script, but the new shell reads the input. */
async function successorOf(
  shell: string,
  start: Variables,
): Promise<{ shell: string; env: Variables } | undefined> {
  const run = { env: start, input: whichShellScript(), timeoutMs: INTERACTIVE_TIMEOUT_MS };
  const printed = await runShell([shell, '-i', '-l', '-c', ':'], run);
  const env = environmentIn(printed);
  const [fish, zsh] = marked(printed, MARKERS.versions)?.split(':') ?? [];
  return env && { shell: fish ? 'fish' : zsh ? 'zsh' : 'sh', env };
}

function loginIn(
  printed: Printed,
  command: string | undefined,
  lastResort = '',
): Login | undefined {
  const found = environmentIn(printed);
  if (!found) return undefined;
  const folders = [found.PATH, lastResort]
    .flatMap((path) => path?.split(':') ?? [])
    .filter(Boolean);
  const env = { ...found, PATH: [...new Set(folders)].join(':') };
  const start = printed.lines.findIndex((line) => line.startsWith(MARKERS.environment));
  const call = tracedCall(printed.lines.slice(start), env);
  for (const { words, variables } of [
    ...(call ? [call] : []),
    { words: [command], variables: {} },
  ]) {
    const [program, ...args] = words;
    const whole = { ...env, ...variables };
    const file = program && which.sync(program, { path: whole.PATH, nothrow: true });
    if (file) return { env: whole, words: [file, ...(args as string[])] };
  }
  return { env };
}

function environmentIn(printed: Printed): Variables | undefined {
  const json = marked(printed, MARKERS.environment);
  return json?.endsWith('}') ? (JSON.parse(json) as Variables) : undefined;
}

function marked({ lines }: Printed, marker: string): string | undefined {
  return lines.findLast((line) => line.startsWith(marker))?.slice(marker.length);
}
