import { Refusal } from '#phrases';
import { Database, isDamage as isFileDamage } from '#sqlite';

/** A passage's id is its log's, shifted by this, plus its place there: grouping by log needs no join. */
export const PASSAGE_BITS = 26;
/** Every time zone's day starts at a multiple of this. */
export const SLOT_MS = 15 * 60_000;

const electCounted = (key: string): string => `
  UPDATE responses SET is_counted = NOT is_counted WHERE key = ${key} AND is_counted !=
    (log = (SELECT log FROM responses WHERE key = ${key} ORDER BY seniority, log LIMIT 1));`;

const addToTotals = (row: 'new' | 'old', sign: '+' | '-'): string => `
  INSERT INTO totals SELECT ${row}.slot, ${row}.log, ${row}.model, ${sign}${row}.input,
    ${sign}${row}.output, ${sign}${row}.cache_read, ${sign}${row}.cache_write WHERE ${row}.is_counted
  ON CONFLICT DO UPDATE SET input = input + excluded.input, output = output + excluded.output,
    cache_read = cache_read + excluded.cache_read, cache_write = cache_write + excluded.cache_write;`;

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

  -- Every copy of a response has a row, and the most senior is counted. If its log goes, the next is.
  CREATE TABLE responses (
    key INTEGER, log INTEGER, seniority INTEGER, slot INTEGER, model TEXT,
    input INTEGER, output INTEGER, cache_read INTEGER, cache_write INTEGER,
    is_counted INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (key, log)
  ) WITHOUT ROWID;
  CREATE INDEX responses_by_log ON responses (log);

  -- The sums of the counted responses, which are all that a report reads.
  CREATE TABLE totals (
    slot INTEGER, log INTEGER, model TEXT,
    input INTEGER, output INTEGER, cache_read INTEGER, cache_write INTEGER,
    PRIMARY KEY (slot, log, model)
  ) WITHOUT ROWID;
  CREATE INDEX totals_by_log ON totals (log);

  CREATE TRIGGER response_added AFTER INSERT ON responses BEGIN ${electCounted('new.key')} END;
  CREATE TRIGGER response_removed AFTER DELETE ON responses BEGIN ${electCounted('old.key')} END;
  CREATE TRIGGER response_changed AFTER UPDATE ON responses BEGIN
    ${addToTotals('old', '-')} ${addToTotals('new', '+')}
  END`,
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
