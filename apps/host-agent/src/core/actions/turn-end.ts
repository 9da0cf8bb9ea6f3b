import { poll } from '#processes';
import type { Message } from '#protocol';
import type { Inventory, Located } from '../sessions/inventory.js';

/** A session can be idle for a moment before its turn begins, and before its last words are written. */
const TURN_LAG_MS = 5000;

function lastMessageOf({ source, session }: Located): Message | undefined {
  return source.transcript(session.localId)?.page({ last: 1 }).messages[0];
}

/** It gives the session once "idle" can be taken to mean that its turn has ended. */
export async function afterTurnLag(inventory: Inventory, localId: string): Promise<Located> {
  await poll(TURN_LAG_MS, async () => {
    const located = await inventory.recheck(localId);
    const role = lastMessageOf(located)?.role;
    return located.session.status !== 'idle' || role === 'assistant' || role === 'system';
  });
  return inventory.locate(localId);
}

/** An agent may record a message as queued a moment before it begins the turn that answers it. */
export async function turnAfter(
  earlier: string | undefined,
  localId: string,
  inventory: Inventory,
): Promise<string | undefined> {
  const latest = async (): Promise<string | undefined> =>
    (await inventory.recheck(localId).catch(() => undefined))?.session.turn;
  await poll(TURN_LAG_MS, async () => (await latest()) !== earlier);
  return latest();
}
