import { existsSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Database } from './database.js';
import { isDamage } from './is-damage.js';

/** SQLite keeps a log and a shared-memory file beside a database, and they belong together. */
export function filesOf(path: string): string[] {
  return [path, `${path}-wal`, `${path}-shm`];
}

export function removeDatabase(path: string): void {
  for (const file of filesOf(path)) rmSync(file, { force: true });
}

/** Moves the files, since they may be too damaged to copy. Those that do not exist are passed over. */
export function setAside(paths: string[], folder: string): void {
  for (const path of paths.filter((each) => existsSync(each))) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    renameSync(path, join(folder, basename(path)));
  }
}

/** Says what is wrong with a file that ought to hold a database, reading only the start of it. */
export function plainDamageIn(path: string): string | undefined {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  // SQLite takes either for a new database, and deletes the log beside it, which may be all that is left.
  if (!size) return size === 0 ? 'it is empty' : 'it is missing';
  return findingOf(path, (database) =>
    database.get('SELECT 1 FROM sqlite_schema') ? undefined : 'it holds no tables',
  );
}

/** Unlike `plainDamageIn`, this reads the whole file. */
export function damageIn(path: string): string | undefined {
  return (
    plainDamageIn(path) ??
    findingOf(path, (database) => {
      const row = database.get<{ integrity_check: string }>('PRAGMA integrity_check(1)')!;
      return row.integrity_check === 'ok' ? undefined : row.integrity_check.split('\n').at(-1);
    })
  );
}

function findingOf(
  path: string,
  check: (database: Database) => string | undefined,
): string | undefined {
  try {
    return Database.read(path, check);
  } catch (error) {
    if (isDamage(error)) return (error as Error).message;
    throw new Error(`${path} cannot be read: ${(error as Error).message}`, { cause: error });
  }
}
