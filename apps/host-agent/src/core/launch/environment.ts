import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { withoutOurVariables } from '#config';
import { Refusal } from '#phrases';
import { nodeProgram, shellQuoted } from '#processes';

export type Variables = Record<string, string>;

const LOGIN_TIMEOUT_MS = 10_000;
const MARKER = 'agentmesh-environment:';

/** These describe one terminal, shell or parent process, and the new pane has its own. */
const TERMINAL_VARIABLE =
  /^(TMUX|TMUX_PANE|TERM|TERM_PROGRAM(_VERSION)?|TERM_SESSION_ID|STY|WINDOW|COLUMNS|LINES|SSH_TTY|GPG_TTY|PWD|OLDPWD|SHLVL|_|NODE_CHANNEL_\w+)$/;
/** A shell can export only these; bash's exported functions, for one, have other names. */
const EXPORTABLE = /^[A-Za-z_]\w*$/;

/** Gives a worker's variables, and the names of the variables that it cannot be given. */
export function workerEnvironment(env: Readonly<Variables>): { env: Variables; lost: string[] } {
  const wanted = Object.entries(env).filter(([name]) => !TERMINAL_VARIABLE.test(name));
  const others = withoutOurVariables(env);
  // No token of ours enters a worker, under whatever name it was exported.
  const isLost = ([name, value]: [string, string]): boolean =>
    !EXPORTABLE.test(name) || !(name in others) || /^am_[a-z]+_[\w-]{32}(\.|$)/.test(value);
  return {
    env: Object.fromEntries(wanted.filter((entry) => !isLost(entry))),
    lost: wanted.filter(isLost).map(([name]) => name),
  };
}

/**
 * Gives the owner's login environment, with the host-agent's own PATH as a last resort. The shell is
 * interactive too, because that is where version managers and gateways are usually set up.
 */
export async function loginEnvironment(): Promise<Variables> {
  const print = `console.log("\\n${MARKER}" + JSON.stringify(process.env))`;
  const script = `exec ${shellQuoted(nodeProgram())} -e ${shellQuoted(print)}`;
  const own = workerEnvironment(process.env as Variables).env;
  // The shell is detached, so that it cannot take over the terminal that the host-agent runs in.
  const shell = spawn(own.SHELL || '/bin/sh', ['-i', '-l', '-c', script], {
    env: own,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: LOGIN_TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  let output = '';
  shell.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
  // A profile may start a daemon that keeps the pipe open, so the line is awaited and not the end.
  const printed = (): string | undefined => new RegExp(`^${MARKER}(.*)\n`, 'm').exec(output)?.[1];
  await Promise.race([
    once(shell, 'close'),
    new Promise<void>((resolve) => {
      shell.stdout.on('data', () => printed() && resolve());
      setTimeout(resolve, LOGIN_TIMEOUT_MS).unref();
    }),
  ]);
  shell.stdout.destroy();
  const json = printed();
  if (!json) throw new Refusal('login-shell-failed', { shell: own.SHELL || '/bin/sh' });
  const env = JSON.parse(json) as Variables;
  return { ...env, PATH: [...new Set(`${env.PATH}:${own.PATH}`.split(':'))].join(':') };
}
