import { createConnection } from 'node:net';
import { json } from 'node:stream/consumers';

export type PluginCommand =
  | { kind: 'send'; text: string }
  | { kind: 'interrupt' }
  | { kind: 'approve' | 'deny' | 'answer'; requestId: string; answers?: string[][] };

const TIMEOUT_MS = 10_000;

/** The plugin declines a command, and does nothing, if the screen or the status no longer fits it. */
export async function sendCommand(
  socket: string,
  sessionId: string,
  command: PluginCommand,
): Promise<'declined' | void> {
  const connection = createConnection(socket);
  connection.setTimeout(TIMEOUT_MS, () =>
    connection.destroy(new Error('OpenCode did not answer.')),
  );
  connection.write(`${JSON.stringify({ ...command, sessionId })}\n`);
  const { error, isDeclined } = (await json(connection)) as {
    error?: string;
    isDeclined?: boolean;
  };
  if (error) throw new Error(`OpenCode refused: ${error}`);
  if (isDeclined) return 'declined';
}
