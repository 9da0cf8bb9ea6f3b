import { execFile } from 'node:child_process';

const TIMEOUT_MS = 5000;

/** Runs the commands on one server, with nothing else happening there between them. */
export function tmux(socket: string, commands: string[][], input?: string): Promise<string> {
  const args = commands.flatMap((command, index) => (index > 0 ? [';', ...command] : command));
  return new Promise((resolve, reject) => {
    // Without -u, a client with no UTF-8 locale prints underscores for other characters.
    const child = execFile(
      'tmux',
      ['-u', '-S', socket, ...args],
      { timeout: TIMEOUT_MS, killSignal: 'SIGKILL', maxBuffer: Infinity },
      (error, stdout) => (error ? reject(error as Error) : resolve(stdout)),
    );
    // If tmux leaves without reading, its exit status tells why.
    child.stdin?.on('error', () => {}).end(input);
  });
}
