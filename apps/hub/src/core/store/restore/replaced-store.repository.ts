// The store that a restore replaces knows what happened after the backup, and some of that must stay.
import { statSync } from 'node:fs';
import { phrase, Refusal } from '#phrases';
import type { Phrase } from '#protocol';
import { Database, removeDatabase, type Value } from '#sqlite';
import { hubIdentity } from '../hub.repository.js';
import { MIGRATIONS } from '../migrations.js';
import { revokeAgain, type RevocationsByEvent } from './revocations.repository.js';

type Row = Record<string, Value>;
type OpenActions = Record<'proposals' | 'actions', Row[]>;

const PAGE = 1000;

/** The replaced store is often damaged, so each part is taken as far as it can be read. */
export function carryOver(path: string, store: Database, ofFeatures: RevocationsByEvent): Phrase[] {
  const unknown = phrase('restore-revocations-unknown');
  // Opening an empty file would delete the log beside it.
  if (!statSync(path, { throwIfNoEntry: false })?.size) return [unknown];
  return Database.read(path, (replaced) => {
    if (salvage(() => hubIdentity(replaced).id) !== hubIdentity(store).id) return [unknown];
    const last = lastRecordOf(store);
    const isWhole = salvage(() => (copyLaterAudit(replaced, store), true));
    salvage(() => reserveCodes(replaced, store));
    salvage(() => copyOpenActions(replaced, store, `${path}.open-actions`));
    salvage(() => endSignIns(replaced, store));
    const admin = salvage(() =>
      replaced.get<{ name: string }>(`SELECT name FROM people WHERE role = 'admin' ORDER BY id`),
    );
    const notes = revokeAgain(store, last, ofFeatures, admin?.name);
    salvage(() => followHostTokens(replaced, store));
    return isWhole ? notes : [...notes, unknown];
  });
}

function salvage<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    // A full disk has undone the transaction, and says nothing of the replaced store.
    if (Refusal.reasonFor(error).key === 'disk-full') throw error;
    return undefined;
  }
}

function lastRecordOf(store: Database): number {
  return store.get<{ id?: number }>('SELECT max(id) AS id FROM audit')!.id ?? 0;
}

/**
 * The audit is kept for good, and is also how revocations are known. That a row is missing from the
 * replaced store proves nothing, since that store may be older than the backup.
 */
function copyLaterAudit(replaced: Database, store: Database): void {
  const identity = `SELECT at || event || detail AS text FROM audit`;
  const textAt = (each: Database, id: number): string | undefined =>
    each.get<{ text: string }>(`${identity} WHERE id = ?`, id)?.text;
  let shared = Math.min(lastRecordOf(replaced), lastRecordOf(store));
  while (shared > 0 && textAt(replaced, shared) !== textAt(store, shared)) shared--;
  // After an earlier restore, both may have the same record under different ids.
  const known = new Set(
    store.all<{ text: string }>(`${identity} WHERE id > ?`, shared).map(({ text }) => text),
  );
  for (const { id: _, ...row } of rowsAfter(replaced, 'audit', 'id', shared))
    if (!known.has(`${row.at}${row.event}${row.detail}`)) insert(store, 'audit', row);
}

/** A late reply must not find its code on something else. */
function reserveCodes(replaced: Database, store: Database): void {
  for (const row of rowsAfter(replaced, 'codes', 'code', '')) insert(store, 'codes', row);
}

/** What was confirmed since the backup, and has not ended, must not vanish without a word. */
function copyOpenActions(replaced: Database, store: Database, scratch: string): void {
  const open = migratedOpenActions(replaced, scratch);
  for (const proposal of open.proposals) {
    const { id, author_id, author } = proposal;
    if (!store.get('SELECT 1 FROM people WHERE id = ? AND name = ?', author_id, author)) continue;
    insert(store, 'proposals', proposal);
    if (!store.run(`UPDATE proposals SET state = 'confirmed' WHERE id = ?`, id)) continue;
    for (const { seq: _, ...action } of open.actions)
      if (action.proposal_id === id) insert(store, 'actions', action);
  }
}

/** The replaced store may be an older version's, and is never changed, so its rows are migrated apart. */
function migratedOpenActions(replaced: Database, scratch: string): OpenActions {
  const open = `SELECT proposal_id FROM actions WHERE state IN ('waiting', 'dispatched')`;
  const openIn = (from: Database): OpenActions => ({
    proposals: from.all(`SELECT * FROM proposals WHERE id IN (${open})`),
    actions: from.all(`SELECT * FROM actions WHERE proposal_id IN (${open}) ORDER BY seq`),
  });
  const found = openIn(replaced);
  const version = replaced.get<{ user_version: number }>('PRAGMA user_version')!.user_version;
  if (version >= MIGRATIONS.length) return found;
  removeDatabase(scratch);
  try {
    const old = Database.open(scratch, MIGRATIONS.slice(0, version));
    old.transaction(() => {
      for (const [table, rows] of Object.entries(found))
        for (const row of rows) insert(old, table, row);
    });
    old.close();
    Database.open(scratch, MIGRATIONS).close();
    return Database.read(scratch, openIn);
  } finally {
    removeDatabase(scratch);
  }
}

/** Signing out leaves no record but the absence of the browser's token. */
function endSignIns(replaced: Database, store: Database): void {
  for (const { id } of store.all<Row>(`SELECT id FROM tokens WHERE kind = 'console'`))
    if (!salvage(() => replaced.get('SELECT 1 FROM tokens WHERE id = ?', id)))
      store.run('DELETE FROM tokens WHERE id = ?', id);
}

/**
 * A host that has joined again, as it does to upgrade, has a new token in place of the revoked one.
 * And a copy of a host that had fallen behind the host itself must stay behind it.
 */
function followHostTokens(replaced: Database, store: Database): void {
  const hasNone = `SELECT 1 FROM hosts WHERE name = ? AND joined_at IS NOT NULL
                   AND NOT EXISTS (SELECT 1 FROM tokens WHERE host = name AND kind = 'host')`;
  for (const token of replaced.all<Row>(`SELECT * FROM tokens WHERE kind = 'host'`)) {
    const { id, host, generation = 0 } = token;
    if (store.get(hasNone, host)) insert(store, 'tokens', token);
    store.run('UPDATE tokens SET generation = max(generation, ?) WHERE id = ?', generation, id);
  }
}

function* rowsAfter(from: Database, table: string, key: string, after: Value): Generator<Row> {
  const sql = `SELECT * FROM ${table} WHERE ${key} > ? ORDER BY ${key} LIMIT ${PAGE}`;
  for (let rows; (rows = from.all<Row>(sql, after)).length > 0; after = rows.at(-1)![key])
    yield* rows;
}

function insert(store: Database, table: string, row: Row): void {
  const columns = Object.keys(row);
  store.run(
    `INSERT OR IGNORE INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`,
    ...Object.values(row),
  );
}
