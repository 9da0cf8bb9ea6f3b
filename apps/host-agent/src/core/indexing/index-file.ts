import { Refusal } from '#phrases';
import { Database, isDamage as isFileDamage } from '#sqlite';

/** A passage's id is its log's, shifted by this, plus its place there: grouping by log needs no join. */
export const PASSAGE_BITS = 26;

/** This is the time of the latest of a log's quotas. */
export const QUOTAS_AT = `quotas ->> '$[#-1].at'`;
export const READ_ALL_AGAIN = 'UPDATE logs SET stamp = NULL, cursor = NULL';

const MIGRATIONS = [
  `CREATE TABLE logs (
    id INTEGER PRIMARY KEY,
    agent TEXT NOT NULL,
    key TEXT NOT NULL,
    -- Null until the log has been read to its end.
    stamp TEXT,
    cursor TEXT,
    bytes INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    local_id TEXT,
    is_subagent INTEGER,
    call TEXT,
    twin TEXT,
    cwd TEXT,
    moved_to TEXT,
    -- Its directory is excluded, so nothing but this row is kept of it.
    is_withheld INTEGER NOT NULL DEFAULT 0,
    is_unreadable INTEGER NOT NULL DEFAULT 0,
    context INTEGER,
    context_window INTEGER,
    model TEXT,
    UNIQUE (agent, key)
  );
  CREATE INDEX logs_by_session ON logs (local_id);
  CREATE INDEX unreadable_logs ON logs (id) WHERE is_unreadable;
  CREATE INDEX logs_by_twin ON logs (twin) WHERE twin IS NOT NULL;

  -- The text itself stays in the transcript, from which a hit's snippet is read.
  CREATE TABLE passages (
    id INTEGER PRIMARY KEY, message TEXT NOT NULL, kind TEXT NOT NULL, at INTEGER, files TEXT, call TEXT
  );
  CREATE VIRTUAL TABLE words USING fts5(
    text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
  );

  -- 0.1.0 counted usage here, which \`openStores\` moves to the ledger.
  CREATE TABLE responses (
    key, log, seniority, slot, model, input, output, cache_read, cache_write, is_counted
  )`,

  `DROP TRIGGER IF EXISTS response_added;
  DROP TRIGGER IF EXISTS response_removed;
  DROP TRIGGER IF EXISTS response_changed;
  DROP TABLE IF EXISTS totals;
  ALTER TABLE logs ADD COLUMN responded_at INTEGER;
  ALTER TABLE logs ADD COLUMN quotas TEXT;
  CREATE INDEX logs_with_quotas ON logs (${QUOTAS_AT}) WHERE quotas IS NOT NULL;

  -- The ledger had this revision and id when the index last wrote to it.
  CREATE TABLE ledger (revision INTEGER NOT NULL, id TEXT NOT NULL);
  INSERT INTO ledger VALUES (0, '');
  ${READ_ALL_AGAIN}`,
];

export function openIndex(path: string): Database {
  const database = Database.open(path, MIGRATIONS);
  // It is only a cache, so a power cut may cost its last writes.
  database.all('PRAGMA synchronous = NORMAL');
  database.all('PRAGMA journal_size_limit = 1000000');
  database.all('PRAGMA busy_timeout = 200');
  return database;
}

/** Says whether only a new index would help, as it would not with a full disk. */
export function isDamage(error: unknown): boolean {
  if (isFileDamage(error)) return true;
  if (error instanceof Refusal) return error.reason.key === 'store-too-new';
  return /^no such (table|column)|invalid fts5 file format|vtable constructor/.test(
    String((error as Error).message),
  );
}
