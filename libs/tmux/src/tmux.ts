import { execFile } from 'node:child_process';
import { withoutOurVariables } from '#config';
import { processes } from '#processes';

const TIMEOUT_MS = 5000;
/** A client says this when the server is of a version that drops it before running anything. */
const MISMATCH = /server exited unexpectedly|protocol version mismatch/;

/** Runs the commands on one server, by default the user's usual one, with nothing else happening there between them. */
export async function tmux(
  socket: string | undefined,
  commands: string[][],
  input?: string,
): Promise<string> {
  // Without -u, a client with no UTF-8 locale prints underscores for other characters.
  const args = [
    '-u',
    ...(socket ? ['-S', socket] : []),
    ...commands.flatMap((command, index) => (index > 0 ? [';', ...command] : command)),
  ];
  let mismatch: unknown;
  for await (const client of clients()) {
    try {
      return await run(client, args, input);
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      // A process whose program was to be borrowed may have ended meanwhile.
      if (!MISMATCH.test(message) && !(mismatch && code === 'ENOENT')) throw error;
      mismatch ??= error;
    }
  }
  throw mismatch;
}

/** The tmux on our PATH may be older than the user's, and then the server's own program is needed. */
async function* clients(): AsyncGenerator<string> {
  yield 'tmux';
  for (const { pid } of await processes.matching(/^(\S*\/)?tmux( |$)/)) {
    const program = await processes.programOf(pid, 'tmux');
    if (program) yield program;
  }
}

function run(client: string, args: string[], input?: string): Promise<string> {
  // If this starts the server, every later pane inherits from it, so it gets no token.
  const { TMUX: _server, TMUX_PANE: _pane, ...env } = withoutOurVariables(process.env);
  return new Promise((resolve, reject) => {
    const child = execFile(
      client,
      args,
      { env, timeout: TIMEOUT_MS, killSignal: 'SIGKILL', maxBuffer: Infinity },
      (error, stdout) => (error ? reject(error as Error) : resolve(stdout)),
    );
    // If tmux leaves without reading, its exit status tells why.
    child.stdin?.on('error', () => {}).end(input);
  });
}
