import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Refusal } from '#phrases';
import { damageIn, Database, filesOf, removeDatabase, setAside } from '#sqlite';
import { log } from '../log.js';

/** Every time zone's day starts at a multiple of this. */
export const SLOT_MS = 15 * 60_000;

const addToTotals = (row: 'new' | 'old', sign: '+' | '-'): string => `
  INSERT INTO totals VALUES (${row}.slot, ${row}.spender, ${row}.model, ${row}.longer_than,
    ${row}.is_fast, ${sign}${row}.input, ${sign}${row}.output, ${sign}${row}.cache_read,
    ${sign}${row}.cache_write, ${sign}${row}.hour_cache_write)
  ON CONFLICT DO UPDATE SET input = input + excluded.input, output = output + excluded.output,
    cache_read = cache_read + excluded.cache_read, cache_write = cache_write + excluded.cache_write,
    hour_cache_write = hour_cache_write + excluded.hour_cache_write;`;

/** Unlike the index, this cannot be built again: agents delete their transcripts. */
const MIGRATIONS = [
  `-- A spender is a session, or its subagents in one directory, wherever their files are.
  CREATE TABLE spenders (
    id INTEGER PRIMARY KEY,
    local_id TEXT NOT NULL,
    is_subagent INTEGER NOT NULL,
    agent TEXT NOT NULL,
    cwd TEXT NOT NULL,
    moved_to TEXT,
    -- It is set for a linked worktree, which cannot tell whose it was once it is removed.
    project_path TEXT,
    twin TEXT,
    UNIQUE (local_id, is_subagent, agent, cwd)
  );
  CREATE INDEX spenders_by_twin ON spenders (twin) WHERE twin IS NOT NULL;

  -- A response has one row however often it is copied, and belongs to the most senior log that held it.
  CREATE TABLE responses (
    key INTEGER PRIMARY KEY, spender INTEGER, seniority INTEGER, slot INTEGER, model TEXT,
    longer_than INTEGER, is_fast INTEGER,
    input INTEGER, output INTEGER, cache_read INTEGER, cache_write INTEGER, hour_cache_write INTEGER
  );

  -- The sums of the responses that have the same price, which are all that a report reads.
  CREATE TABLE totals (
    slot INTEGER, spender INTEGER, model TEXT, longer_than INTEGER, is_fast INTEGER,
    input INTEGER, output INTEGER, cache_read INTEGER, cache_write INTEGER, hour_cache_write INTEGER,
    PRIMARY KEY (slot, spender, model, longer_than, is_fast)
  ) WITHOUT ROWID;
  CREATE INDEX totals_by_spender ON totals (spender);

  CREATE TRIGGER response_added AFTER INSERT ON responses BEGIN ${addToTotals('new', '+')} END;
  CREATE TRIGGER response_changed AFTER UPDATE ON responses BEGIN
    ${addToTotals('old', '-')} ${addToTotals('new', '+')}
  END;

  -- The id tells this ledger from one that was brought from another machine.
  CREATE TABLE revision (number INTEGER NOT NULL, id TEXT NOT NULL);
  INSERT INTO revision VALUES (0, hex(randomblob(8)))`,
];

/** The ledger holds the tokens of every response that this host has ever read. */
export function openLedger(path: string): Database {
  try {
    const database = Database.open(path, MIGRATIONS);
    // A power cut may cost its last writes, which the index notices by the revision, and repeats.
    database.all('PRAGMA synchronous = NORMAL');
    database.all('PRAGMA journal_size_limit = 1000000');
    database.all('PRAGMA busy_timeout = 200');
    return database;
  } catch (error) {
    // An index from a newer version counts as damaged and is replaced, which this must not be.
    const isTooNew = error instanceof Refusal && error.reason.key === 'store-too-new';
    throw isTooNew ? new Error(error.message, { cause: error }) : error;
  }
}

/** It may be the only record of deleted transcripts, so even a damaged one is kept. */
export function setAsideIfDamaged(path: string): void {
  // SQLite's log of a file that was deleted must not be applied to a new one.
  if (!existsSync(path)) return removeDatabase(path);
  const damage = damageIn(path);
  if (!damage) return;
  const folder = join(dirname(path), `damaged-usage-${Date.now()}`);
  setAside(filesOf(path), folder);
  log.warn(`${path} was damaged (${damage}), and is kept in ${folder}. Usage is counted again.`);
}
