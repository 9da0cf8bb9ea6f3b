import { renameSync } from 'node:fs';
import { Database, removeDatabase } from '#sqlite';
import { MIGRATIONS } from './migrations.js';

/** Writes a new store, or a changed copy of one, as one file that appears only when it is whole. */
export function writeWhole<Result>(
  { from, to }: { from?: string; to: string },
  change: (store: Database) => Result,
): Result {
  const partial = `${to}.partial`;
  removeDatabase(partial);
  try {
    if (from) Database.copy(from, partial, MIGRATIONS);
    const store = Database.open(partial, MIGRATIONS);
    try {
      const result = change(store);
      store.all('PRAGMA journal_mode = DELETE');
      renameSync(partial, to);
      return result;
    } finally {
      store.close();
    }
  } finally {
    removeDatabase(partial);
  }
}
