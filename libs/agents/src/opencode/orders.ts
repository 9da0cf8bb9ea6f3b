import { createConnection } from 'node:net';
import { json } from 'node:stream/consumers';

export type Order =
  | { kind: 'send'; text: string }
  | { kind: 'interrupt' }
  | { kind: 'approve' | 'deny' | 'answer'; requestId: string; answers?: string[][] };

const TIMEOUT_MS = 10_000;

/** The plugin refuses an order unless that session is on screen at that moment. */
export async function giveOrder(socket: string, sessionId: string, order: Order): Promise<void> {
  const connection = createConnection(socket);
  connection.setTimeout(TIMEOUT_MS, () =>
    connection.destroy(new Error('OpenCode did not answer.')),
  );
  connection.write(`${JSON.stringify({ ...order, sessionId })}\n`);
  const { error } = (await json(connection)) as { error?: string };
  if (error) throw new Error(`OpenCode refused: ${error}`);
}
