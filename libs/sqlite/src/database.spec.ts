import { existsSync, readFileSync, statSync, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder, until } from '../../../test/rig/index.js';
import { Database } from './database.js';

const FIRST = 'CREATE TABLE t (a INTEGER)';
const SECOND = 'ALTER TABLE t ADD COLUMN b TEXT';
let path: string;
beforeEach(() => void (path = join(scratchFolder(), 'test.db')));

it('refuses a file from a newer version, and leaves it as it was', () => {
  Database.open(path, [FIRST, SECOND]).close();
  const before = readFileSync(path);
  expect(() => Database.open(path, [FIRST])).toThrow(/newer agentmesh/);
  expect(readFileSync(path).equals(before)).toBe(true);
});

it('runs only the new migrations, keeps the rows, and keeps the file private', () => {
  const old = Database.open(path, [FIRST]);
  old.run('INSERT INTO t VALUES (?)', true);
  old.close();
  expect(Database.open(path, [FIRST, SECOND]).all('SELECT * FROM t')).toEqual([{ a: 1 }]);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

it('never has a rollback journal, which a kill would leave in the way of the next start', async () => {
  const seen = new Set<string | null>();
  const watcher = watch(dirname(path), (_, name) => seen.add(name));
  const database = Database.open(path, [FIRST]);
  await until(() => seen.has('test.db-wal')).finally(() => watcher.close());
  expect(seen).not.toContain('test.db-journal');
  expect(database.get('PRAGMA journal_mode')).toEqual({ journal_mode: 'wal' });
});

it('undoes a failed transaction, with the effects that waited for it', () => {
  const database = Database.open(path, [FIRST]);
  const effects: string[] = [];
  const failing = () => {
    database.transaction(() => database.run('INSERT INTO t VALUES (1)'));
    database.afterCommit(() => effects.push('too early'));
    throw new Error('no');
  };
  expect(() => database.transaction(failing)).toThrow('no');
  database.transaction(() => database.afterCommit(() => effects.push('committed')));
  expect([database.all('SELECT * FROM t'), effects]).toEqual([[], ['committed']]);
});

it('neither creates nor changes a file that it opens read-only', () => {
  expect(() => Database.openReadOnly(path)).toThrow(/open/);
  expect(existsSync(path)).toBe(false);
  const owner = Database.open(path, [FIRST]);
  const reader = Database.openReadOnly(path);
  expect(() => reader.run('INSERT INTO t VALUES (1)')).toThrow(/readonly/);
  const during = reader.snapshot(() => {
    reader.all('SELECT * FROM t');
    owner.run('INSERT INTO t VALUES (2)');
    return reader.all('SELECT * FROM t');
  });
  expect([during, reader.all('SELECT * FROM t')]).toEqual([[], [{ a: 2 }]]);
});
