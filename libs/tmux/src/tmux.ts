import { execFile } from 'node:child_process';
import { withoutOurVariables } from '#config';

const TIMEOUT_MS = 5000;

/** Runs the commands on one server, by default the user's usual one, with nothing else happening there between them. */
export function tmux(
  socket: string | undefined,
  commands: string[][],
  input?: string,
): Promise<string> {
  const args = commands.flatMap((command, index) => (index > 0 ? [';', ...command] : command));
  // If this starts the server, every later pane inherits from it, so it gets no token.
  const { TMUX: _server, TMUX_PANE: _pane, ...env } = withoutOurVariables(process.env);
  return new Promise((resolve, reject) => {
    // Without -u, a client with no UTF-8 locale prints underscores for other characters.
    const child = execFile(
      'tmux',
      ['-u', ...(socket ? ['-S', socket] : []), ...args],
      { env, timeout: TIMEOUT_MS, killSignal: 'SIGKILL', maxBuffer: Infinity },
      (error, stdout) => (error ? reject(error as Error) : resolve(stdout)),
    );
    // If tmux leaves without reading, its exit status tells why.
    child.stdin?.on('error', () => {}).end(input);
  });
}
