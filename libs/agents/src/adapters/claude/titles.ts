// Older versions write the titles of a project's other sessions into whichever file is open.
import type { Line, LineFile } from '../../shared/jsonl/line-file.js';
import type { ClaudeRecord } from './records.js';

/** The record that a title names is looked for this far on either side of it, and from the end. */
const LEAF_BYTES = 256 * 1024;
const UUID = /^[\da-f-]{36}$/;
const OWN_ID = /"uuid": ?"([\da-f-]{36})"/g;

/** A file may hold hundreds of titles in a row, so each stretch of it is searched only once. */
const searched = new WeakMap<LineFile, Map<number, Set<string>>>();

export function titlesAnother(file: LineFile, title: Line, record: ClaudeRecord): boolean {
  const leaf = String(record.leafUuid);
  if (record.type !== 'summary' || !UUID.test(leaf)) return false;
  const [here, last] = [title.offset, file.end - 1].map((at) => Math.floor(at / LEAF_BYTES));
  return ![here!, here! - 1, here! + 1, last!, last! - 1].some(
    (stretch) => stretch >= 0 && stretch <= last! && idsIn(file, stretch).has(leaf),
  );
}

function idsIn(file: LineFile, stretch: number): Set<string> {
  const known = searched.get(file) ?? new Map<number, Set<string>>();
  searched.set(file, known);
  if (!known.has(stretch)) {
    // The stretches overlap, so that none of the ids is cut in two.
    const [from, to] = [stretch * LEAF_BYTES, (stretch + 1) * LEAF_BYTES + 64];
    const text = file.range(from, Math.min(to, file.end)).toString('latin1');
    known.set(stretch, new Set(Array.from(text.matchAll(OWN_ID), ([, id]) => id!)));
  }
  return known.get(stretch)!;
}
