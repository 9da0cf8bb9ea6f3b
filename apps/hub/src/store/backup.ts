// A backup is one SQLite file: the hub's store, and a table with the files that belong to it.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Home } from '#config';
import { Database } from '#sqlite';
import { Refusal } from '#text';
import { lockHub } from './lock.js';
import { MIGRATIONS } from './migrations.js';

/** Every token pins the certificate, so a hub restored without it would be trusted by nobody. */
function filesOf(home: Home): Record<string, string> {
  return { settings: home.settings, certificate: home.hub('certificate.pem') };
}

/** A consistent copy, for which a running hub does not wait. */
export function backUp(home: Home, path: string): void {
  if (!existsSync(home.hub('hub.db'))) throw new Refusal('no-store', { home: home.root });
  if (existsSync(path)) throw new Refusal('file-exists', { path });
  inCopy(home.hub('hub.db'), path, (copy) => {
    copy.run('CREATE TABLE backup_files (name TEXT PRIMARY KEY, content TEXT NOT NULL)');
    for (const [name, file] of Object.entries(filesOf(home)))
      if (existsSync(file))
        copy.run('INSERT INTO backup_files VALUES (?, ?)', name, readFileSync(file, 'base64'));
  });
}

/** Gives the folder that now holds what was there before, if anything was. */
export function restore(home: Home, path: string): string | undefined {
  const unlock = lockHub(home);
  const [store, staged] = [home.hub('hub.db'), `${home.hub('hub.db')}.restored`];
  try {
    const files = stage(path, staged);
    const former = setAside(
      [store, `${store}-wal`, `${store}-shm`, ...files.map(({ name }) => filesOf(home)[name]!)],
      `${store}.before-${Date.now()}`,
    );
    for (const { name, content } of files)
      writeFileSync(filesOf(home)[name]!, content, { encoding: 'base64', mode: 0o600 });
    renameSync(staged, store);
    return former;
  } finally {
    unlock();
  }
}

function stage(path: string, staged: string): { name: string; content: string }[] {
  try {
    return inCopy(path, staged, (copy) => {
      const files = copy.all<{ name: string; content: string }>('SELECT * FROM backup_files');
      copy.run('DROP TABLE backup_files');
      copy.run('UPDATE hub SET was_restored = 1');
      return files;
    });
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal('not-a-backup', { path, cause: (error as Error).message });
  }
}

/** Moved, not copied, since the store that is being replaced may be too damaged to read. */
function setAside(paths: string[], folder: string): string | undefined {
  const present = paths.filter((path) => existsSync(path));
  if (present.length === 0) return undefined;
  mkdirSync(folder, { mode: 0o700 });
  for (const path of present) renameSync(path, join(folder, basename(path)));
  return folder;
}

/** The copy appears at `to` only when it is whole. */
function inCopy<Result>(from: string, to: string, change: (copy: Database) => Result): Result {
  const partial = `${to}.partial`;
  try {
    Database.copy(from, partial, MIGRATIONS);
    const copy = Database.open(partial, MIGRATIONS);
    try {
      const result = change(copy);
      copy.all('PRAGMA journal_mode = DELETE');
      renameSync(partial, to);
      return result;
    } finally {
      copy.close();
    }
  } finally {
    for (const suffix of ['', '-wal', '-shm']) rmSync(partial + suffix, { force: true });
  }
}
