// The store that a restore replaces knows what happened after the backup, and some of that must stay.
import { statSync } from 'node:fs';
import { phrase, Refusal } from '#phrases';
import type { Phrase } from '#protocol';
import { Database, type Value } from '#sqlite';
import { hubIdentity } from '../hub.repository.js';
import { revokeAgain, type RevocationsByEvent } from './revocations.repository.js';

type Row = Record<string, Value>;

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
    for (const part of [reserveCodes, copyOpenActions, endSignIns])
      salvage(() => part(replaced, store));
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
function copyOpenActions(replaced: Database, store: Database): void {
  const open = `SELECT proposal_id FROM actions WHERE state IN ('waiting', 'dispatched')`;
  // The replaced store is never migrated, so it may have a column that has since been renamed.
  const columns = store
    .all<Row>(`SELECT name FROM pragma_table_info('proposals')`)
    .map(({ name }) => name);
  for (const proposal of replaced.all<Row>(`SELECT * FROM proposals WHERE id IN (${open})`)) {
    const { id, author_id, author } = proposal;
    if (!store.get('SELECT 1 FROM people WHERE id = ? AND name = ?', author_id, author)) continue;
    insert(
      store,
      'proposals',
      Object.fromEntries(Object.entries(proposal).filter(([name]) => columns.includes(name))),
    );
    if (!store.run(`UPDATE proposals SET state = 'confirmed' WHERE id = ?`, id)) continue;
    const steps = replaced.all<Row>('SELECT * FROM actions WHERE proposal_id = ? ORDER BY seq', id);
    for (const { seq: _, ...action } of steps) insert(store, 'actions', action);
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
