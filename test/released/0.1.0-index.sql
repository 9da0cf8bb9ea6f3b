-- 0.1.0 made a host's index.db with this.
CREATE TABLE logs (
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

  CREATE TRIGGER response_added AFTER INSERT ON responses BEGIN 
  UPDATE responses SET is_counted = NOT is_counted WHERE key = new.key AND is_counted !=
    (log = (SELECT log FROM responses WHERE key = new.key ORDER BY seniority, log LIMIT 1)); END;
  CREATE TRIGGER response_removed AFTER DELETE ON responses BEGIN 
  UPDATE responses SET is_counted = NOT is_counted WHERE key = old.key AND is_counted !=
    (log = (SELECT log FROM responses WHERE key = old.key ORDER BY seniority, log LIMIT 1)); END;
  CREATE TRIGGER response_changed AFTER UPDATE ON responses BEGIN
    
  INSERT INTO totals SELECT old.slot, old.log, old.model, -old.input,
    -old.output, -old.cache_read, -old.cache_write WHERE old.is_counted
  ON CONFLICT DO UPDATE SET input = input + excluded.input, output = output + excluded.output,
    cache_read = cache_read + excluded.cache_read, cache_write = cache_write + excluded.cache_write; 
  INSERT INTO totals SELECT new.slot, new.log, new.model, +new.input,
    +new.output, +new.cache_read, +new.cache_write WHERE new.is_counted
  ON CONFLICT DO UPDATE SET input = input + excluded.input, output = output + excluded.output,
    cache_read = cache_read + excluded.cache_read, cache_write = cache_write + excluded.cache_write;
  END
