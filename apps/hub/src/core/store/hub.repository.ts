import type { Database } from '#sqlite';

/** A hub keeps its id through a restore, so only `restoredAt` tells a restored copy from the original. */
export function hubIdentity(store: Database): { id: string; restoredAt?: number } {
  // The store that a restore replaces may be too old to have the second column.
  const row = store.get<{ id: string; restored_at?: number }>('SELECT * FROM hub')!;
  return { id: row.id, restoredAt: row.restored_at };
}

/** It gives true only at the first start after a restore. */
export function takeRestoredMark(store: Database): boolean {
  return store.run('UPDATE hub SET was_restored = 0 WHERE was_restored') > 0;
}
