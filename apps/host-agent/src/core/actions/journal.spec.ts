import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from '#sqlite';
import { scratchFolder } from '../../../../../test/rig/index.js';
import { Journal } from './journal.js';

const HOUR = 3_600_000;
const ago = (ms: number) => Date.now() - ms;
let path: string;
beforeEach(() => void (path = join(scratchFolder(), 'journal.db')));

it('vouches for nothing that is older than itself', () => {
  const journal = new Journal(path);
  expect([journal.covers(ago(0)), journal.covers(ago(HOUR))]).toEqual([true, false]);
});

it('vouches for the time since the oldest entry of a journal from 0.1.0', () => {
  const former = Database.open(path, [
    'CREATE TABLE actions (id TEXT PRIMARY KEY, started_at INTEGER, evidence TEXT, outcome TEXT)',
  ]);
  former.run(`INSERT INTO actions (id, started_at) VALUES ('a', ?)`, ago(2 * HOUR));
  former.close();
  new Journal(path).close();
  const journal = new Journal(path);
  expect([journal.covers(ago(HOUR)), journal.covers(ago(3 * HOUR))]).toEqual([true, false]);
  expect(journal.find('a')).toBeDefined();
});

it('has each entry in its one file at once', () => {
  new Journal(path).begin('a');
  copyFileSync(path, `${path}.copy`);
  expect(new Journal(`${path}.copy`).find('a')).toBeDefined();
});

it('goes on with a new file when it meets damage while it is open', () => {
  const journal = new Journal(path);
  journal.begin('a');
  // Another connection's write makes it read the file again.
  const other = new Journal(path);
  other.begin('b');
  writeFileSync(path, 'x'.repeat(99_999));
  expect(journal.find('a')).toBeUndefined();
  journal.begin('c');
  expect([journal.find('c'), journal.covers(ago(HOUR))]).toEqual([{}, false]);
});
