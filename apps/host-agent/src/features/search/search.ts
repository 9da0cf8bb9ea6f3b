import { matchExpression, matchPattern, searchCall, type LocalHit } from '#features/search';
import { fold, type CallInput } from '#protocol';
import { masked } from '#secrets';
import type { Database } from '#sqlite';
import { oneLine } from '#text';
import type { Inventory } from '../../core/sessions/inventory.js';
import { PASSAGE_BITS } from '../../core/indexing/index-file.js';

/** A candidate is the best passage of one log. */
interface Candidate extends Omit<LocalHit, 'snippet' | 'score'> {
  key: string;
  message: string;
  files?: string;
  isSubagent: number;
  /** For a subagent, this is the call that started it. */
  call?: string;
}

/** Scoring may reorder them, so more are scored than a short list shows. */
const MIN_SCORED = 30;
const SNIPPET = { before: 50, chars: 200 };
/** This is enough on either side to tell that what the snippet cuts through is a secret. */
const MASKING_MARGIN = 400;
const MATCHES_WEIGHED = 200;
const WEIGHTS = { prompt: 1.2, edit: 1.1, reply: 1 };

const CANDIDATES = `
  WITH found AS MATERIALIZED (SELECT rowid AS id, bm25(words) AS rank FROM words WHERE words MATCH ?),
  best AS (SELECT id, min(rank) AS rank, count(*) AS matches FROM found GROUP BY id >> ${PASSAGE_BITS})
  SELECT local_id AS localId, key, is_subagent AS isSubagent, logs.call, message, kind, at, files, matches
  FROM best JOIN passages USING (id) JOIN logs ON logs.id = best.id >> ${PASSAGE_BITS}
  ORDER BY rank, at DESC LIMIT ? OFFSET ?`;

/** Gives one hit for each session that the inventory shows, and so none from an excluded directory. */
export function search(
  database: Database,
  inventory: Inventory,
  { text, limit }: CallInput<typeof searchCall>,
): LocalHit[] {
  const [expression, pattern] = [matchExpression(text), matchPattern(text)];
  const wanted = Math.max(limit, MIN_SCORED);
  const hits = new Map<string, LocalHit>();

  for (let offset = 0; expression && hits.size < wanted; offset += wanted) {
    const page = database.all<Candidate>(CANDIDATES, expression, wanted, offset);
    for (const candidate of page) {
      const { localId, kind, at, matches, isSubagent } = candidate;
      const known = hits.get(localId);
      if (known) known.matches += matches;
      const written = known ? undefined : textOf(candidate, inventory);
      if (written === undefined) continue;
      const passage = written.search(pattern) < 0 ? written.normalize('NFKC') : written;
      const found = matchesIn(passage, pattern);
      hits.set(localId, {
        localId,
        message: isSubagent ? startingCall(database, candidate) : candidate.message,
        kind,
        at,
        matches,
        snippet: snippetOf(passage, found),
        score: scoreOf(candidate, passage, found.length, text),
      });
    }
    if (page.length < wanted) break;
  }
  // An agent that is driven through ACP may keep its own log of the same session.
  const sql =
    'SELECT twin FROM logs WHERE twin NOT NULL AND local_id IN (SELECT value FROM json_each(?))';
  for (const { twin } of database.all<{ twin: string }>(sql, JSON.stringify([...hits.keys()])))
    hits.delete(twin);
  return [...hits.values()].sort((a, b) => b.score - a.score).slice(0, limit);
}

function textOf(candidate: Candidate, inventory: Inventory): string | undefined {
  const { localId, key, message, files, isSubagent } = candidate;
  const transcript = inventory.find(localId)?.source.transcript(localId);
  // A project that was copied leaves a second file, in which the message's id means nothing.
  if (!transcript || !(isSubagent || key === transcript.path || key === localId)) return undefined;
  try {
    return files ?? transcript.message(message)?.text;
  } catch {
    // The file has only just gone.
    return undefined;
  }
}

function startingCall(database: Database, { localId, call }: Candidate): string | undefined {
  return database.get<{ message: string }>(
    `SELECT message FROM logs JOIN passages
       ON passages.id BETWEEN logs.id << ${PASSAGE_BITS} AND ((logs.id + 1) << ${PASSAGE_BITS}) - 1
     WHERE local_id = ? AND passages.call = ?`,
    localId,
    call,
  )?.message;
}

function matchesIn(passage: string, pattern: RegExp): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  for (const match of passage.matchAll(pattern)) if (found.push(match) === MATCHES_WEIGHED) break;
  return found;
}

/** The score follows BM25, without the part that depends on what else one host holds. */
function scoreOf(
  { kind, matches, at = 0 }: Candidate,
  passage: string,
  occurrences: number,
  query: string,
): number {
  const count = Math.max(occurrences, 1);
  const density = count / (count + 1.2 * (0.25 + (0.75 * passage.length) / 400));
  const phrase = fold(passage).includes(fold(query).trim()) ? 1.5 : 1;
  const monthsOld = Math.max(0, Math.floor((Date.now() - at) / 86_400_000)) / 30;
  const freshness = 1 + 0.2 / (1 + monthsOld);
  return density * phrase * freshness * WEIGHTS[kind] * (1 + 0.1 * Math.log(matches));
}

/** The snippet starts where the most different words of the query are close together. */
function snippetOf(passage: string, found: RegExpExecArray[]): string {
  const variety = ({ index }: RegExpExecArray): number => {
    const near = found.filter((each) => each.index >= index && each.index < index + 120);
    return new Set(near.map(([word]) => word.toLowerCase())).size;
  };
  const varieties = found.map(variety);
  const at = found[varieties.indexOf(Math.max(...varieties))]?.index ?? 0;
  const start = Math.max(0, at - SNIPPET.before);
  const end = start + SNIPPET.chars;

  // Masking changes lengths, so the cut is found again by the length of what it leaves before.
  const from = Math.max(0, start - MASKING_MARGIN);
  const around = masked(passage.slice(from, end + MASKING_MARGIN));
  const skipped = Math.min(masked(passage.slice(from, start)).length, around.length);
  let shown = around.slice(skipped, skipped + SNIPPET.chars);
  if (start > 0) shown = `…${shown.replace(/^\w{1,20}\s/, '')}`;
  if (end < passage.length) shown = `${shown.replace(/\s\w{1,20}$/, '')}…`;
  return oneLine(shown.replace(/\p{Surrogate}/gu, ''));
}
