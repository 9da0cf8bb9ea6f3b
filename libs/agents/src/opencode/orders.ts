import { createConnection } from 'node:net';
import { json } from 'node:stream/consumers';

export type Order =
  | { kind: 'send'; text: string }
  | { kind: 'interrupt' }
  | { kind: 'approve' | 'deny' | 'answer'; requestId: string; answers?: string[][] };

const TIMEOUT_MS = 10_000;

/** The plugin declines an order, and does nothing, if the screen or the status no longer fits it. */
export async function giveOrder(
  socket: string,
  sessionId: string,
  order: Order,
): Promise<'declined' | void> {
  const connection = createConnection(socket);
  connection.setTimeout(TIMEOUT_MS, () =>
    connection.destroy(new Error('OpenCode did not answer.')),
  );
  connection.write(`${JSON.stringify({ ...order, sessionId })}\n`);
  const { error, isDeclined } = (await json(connection)) as {
    error?: string;
    isDeclined?: boolean;
  };
  if (error) throw new Error(`OpenCode refused: ${error}`);
  if (isDeclined) return 'declined';
}
