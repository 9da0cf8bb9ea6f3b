// Writes and clears the passages and responses that the index holds for one log.
import { createHash } from 'node:crypto';
import type { Batch, Log } from '#agents';
import type { Database } from '#sqlite';
import { indexedForm } from '#text';
import { PASSAGE_BITS, SLOT_MS } from './index-file.js';

const OF_LOG = `BETWEEN ?1 << ${PASSAGE_BITS} AND ((?1 + 1) << ${PASSAGE_BITS}) - 1`;
/** Puts a declared copy behind any original, whatever the times of their files. */
const COPY_PENALTY_MS = 1e13;

export function addEntries(
  database: Database,
  id: number,
  { createdAt }: Log,
  { passages, responses, provenance }: Batch,
): void {
  for (const { message, kind, text, at, call } of passages) {
    // A subagent's prompts and replies are its parent's tool calls and their results.
    if (provenance.isSubagent && kind !== 'edit') continue;
    database.run(
      `INSERT INTO passages VALUES (
           coalesce((SELECT max(id) + 1 FROM passages WHERE id ${OF_LOG}), ?1 << ${PASSAGE_BITS}),
           ?2, ?3, ?4, ?5, ?6)`,
      id,
      message,
      kind,
      at,
      kind === 'edit' ? text : null,
      call,
    );
    database.run(
      'INSERT INTO words (rowid, text) VALUES (last_insert_rowid(), ?)',
      indexedForm(text),
    );
  }
  for (const { key, at, model = 'unknown', isCopy, ...used } of responses) {
    const seniority = isCopy ? createdAt + COPY_PENALTY_MS : createdAt;
    // While a response streams, each of its lines has the count so far.
    database.run(
      `INSERT INTO responses VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, 0)
         ON CONFLICT DO UPDATE SET input = ?6, output = ?7, cache_read = ?8, cache_write = ?9
         WHERE ?6 + ?7 + ?8 + ?9 > input + output + cache_read + cache_write`,
      hashOf(key),
      id,
      seniority,
      Math.floor(at / SLOT_MS),
      model,
      used.input,
      used.output,
      used.cacheRead,
      used.cacheWrite,
    );
  }
}

export function clearEntries(database: Database, id: number): void {
  for (const sql of [
    `DELETE FROM words WHERE rowid IN (SELECT id FROM passages WHERE id ${OF_LOG})`,
    `DELETE FROM passages WHERE id ${OF_LOG}`,
    'DELETE FROM responses WHERE log = ?',
    'DELETE FROM totals WHERE log = ?',
  ])
    database.run(sql, id);
}

/** The hash has 53 bits: among a million responses, the odds that any two collide are 1 in 18,000. */
function hashOf(key: string): number {
  return Number(createHash('sha1').update(key).digest().readBigUInt64BE() >> 11n);
}
