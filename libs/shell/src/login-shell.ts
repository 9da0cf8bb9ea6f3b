import { basename } from 'node:path';
import { Refusal } from '#phrases';
import { environmentIn, loginsIn, marked, type Login } from './logins.js';
import { runShell, type Printed } from './run-shell.js';
import { definitionsScript, MARKERS, tracingScript, whichShellScript } from './scripts.js';
import type { Variables } from './words.js';

interface Answer {
  readonly logins?: Login[];
  readonly isTimedOut: boolean;
}

const INTERACTIVE_TIMEOUT_MS = 10_000;
const FALLBACK_TIMEOUT_MS = 4000;

/** Many profiles start tmux unless they seem to be in it. A worker will be, but this names no server. */
const AS_IF_IN_TMUX = { TMUX: '/nonexistent/agentmesh,0,0', TERM: 'screen-256color' };
/** In any other locale, a shell garbles the paths in its trace. */
const UTF8 = { LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' };

/**
 * Asks the login shell what each command means there, and with what environment. The shell is interactive
 * too, because that is where aliases, version managers and gateways are usually set up. The PATH of
 * `own`, the environment that it starts with, remains as a last resort.
 */
export async function askLoginShell(own: Variables, commands: readonly string[]): Promise<Login[]> {
  const shell = own.SHELL || '/bin/sh';
  const ask = async (words: string[], env: Variables, timeoutMs: number): Promise<Answer> => {
    const run = (script: string): Promise<Printed> =>
      runShell([...words, '-c', script], { env, timeoutMs });
    const trace = async (some: string[]): Promise<string[]> =>
      (await run(tracingScript(words[0]!, some))).lines;
    const { lines, isTimedOut } = await run(definitionsScript(words[0]!, commands));
    return { logins: await loginsIn(lines, commands, trace, own.PATH), isTimedOut };
  };

  const env = { ...UTF8, ...own, ...AS_IF_IN_TMUX };
  const { logins, isTimedOut } = await ask([shell, '-i', '-l'], env, INTERACTIVE_TIMEOUT_MS);
  // Most terminals on Linux read .bashrc, which a login shell does only if its profile says so.
  const missing = logins?.find(({ program }) => !program);
  if (logins && missing && basename(shell) === 'bash') {
    const inTerminal = (await ask([shell, '-i'], missing.env, FALLBACK_TIMEOUT_MS)).logins;
    return logins.map((login, at) =>
      !login.program && inTerminal?.[at]!.program ? inTerminal[at] : login,
    );
  }
  if (logins) return logins;

  const successor = isTimedOut ? undefined : await successorOf(shell, env);
  const inSuccessor =
    successor && (await ask([successor.shell, '-i'], successor.env, INTERACTIVE_TIMEOUT_MS));
  if (inSuccessor?.logins) return inSuccessor.logins;

  // What waits for a person is mostly left out of a shell that is not interactive.
  for (const flags of [['-l'], []]) {
    const quiet = await ask([shell, ...flags], env, FALLBACK_TIMEOUT_MS);
    if (quiet.logins) return quiet.logins;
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
  const { lines } = await runShell([shell, '-i', '-l', '-c', ':'], run);
  const env = environmentIn(lines);
  const [fish, zsh] = marked(lines, MARKERS.versions)?.split(':') ?? [];
  return env && { shell: fish ? 'fish' : zsh ? 'zsh' : 'sh', env };
}
