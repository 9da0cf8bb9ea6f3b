import { withoutOurVariables } from '#config';

export type Variables = Record<string, string>;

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
