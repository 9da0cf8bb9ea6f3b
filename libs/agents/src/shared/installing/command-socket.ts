// The scripts that are copied into agents' folders use this, so it may import only Node's modules.
import { chmodSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';

export interface Reply {
  error?: unknown;
  /** The command no longer fitted the worker's state, and nothing was done. */
  isDeclined?: true;
  /** The agent was given the command, and has recorded nothing of it yet. */
  isUnseen?: true;
  data?: unknown;
  /** The command is still running. This follows as a second line. */
  ending?: Promise<Reply>;
}

export interface CommandSocket {
  readonly path: string;
  close(): void;
}

/** Some versions of Node cut a longer path short, and would listen outside the private folder. */
const MOST_PATH_BYTES = process.platform === 'linux' ? 107 : 103;

/**
 * Takes one line of JSON from each connection to this process's socket in the folder, which only the
 * user can enter. It resolves to nothing where there can be no socket.
 */
export async function serveCommands<Command>(
  folder: string,
  execute: (command: Command & { sessionId: string }) => Reply | Promise<Reply>,
): Promise<CommandSocket | undefined> {
  const path = join(folder, `${process.pid}.sock`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  chmodSync(folder, 0o700);
  if (Buffer.byteLength(path) > MOST_PATH_BYTES) return undefined;
  removeStaleSockets(folder);
  rmSync(path, { force: true });

  async function answer(connection: Socket, reply: () => Reply | Promise<Reply>): Promise<void> {
    const { error, isDeclined, isUnseen, data, ending } = await caught(reply);
    const text = typeof error === 'string' ? error : JSON.stringify(error);
    connection.write(`${JSON.stringify({ error: text, isDeclined, isUnseen, data })}\n`);
    if (ending) await answer(connection, () => ending);
    else connection.end();
  }

  const server = createServer((connection) => {
    let line = '';
    connection.setEncoding('utf8').on('error', () => {});
    connection.on('data', (data: string) => {
      line += data;
      if (data.endsWith('\n'))
        void answer(connection, () => execute(JSON.parse(line) as Command & { sessionId: string }));
    });
  }).unref();
  const isListening = await new Promise<boolean>((resolve) => {
    server.on('error', () => resolve(false)).listen(path, () => resolve(true));
  });
  if (!isListening) return undefined;
  chmodSync(path, 0o600);
  return {
    path,
    close() {
      server.close();
      rmSync(path, { force: true });
    },
  };
}

async function caught(reply: () => Reply | Promise<Reply>): Promise<Reply> {
  try {
    return await reply();
  } catch (error) {
    return { error: String((error as Error | undefined)?.message ?? error) };
  }
}

function removeStaleSockets(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => each.endsWith('.sock'))) {
    try {
      process.kill(Number.parseInt(name, 10), 0);
    } catch {
      rmSync(join(folder, name), { force: true });
    }
  }
}
