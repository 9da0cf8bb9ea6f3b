// Writes and clears the passages that the index holds for one log.
import type { Batch } from '#agents';
import type { Database } from '#sqlite';
import { indexedForm } from '#text';
import { PASSAGE_BITS } from './index-file.js';

const OF_LOG = `BETWEEN ?1 << ${PASSAGE_BITS} AND ((?1 + 1) << ${PASSAGE_BITS}) - 1`;

export function addEntries(database: Database, id: number, { passages, provenance }: Batch): void {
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
}

export function clearEntries(database: Database, id: number): void {
  for (const sql of [
    `DELETE FROM words WHERE rowid IN (SELECT id FROM passages WHERE id ${OF_LOG})`,
    `DELETE FROM passages WHERE id ${OF_LOG}`,
  ])
    database.run(sql, id);
}
