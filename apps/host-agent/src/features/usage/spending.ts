import type { LocalSpending, Span, SpendingPage } from '#features/usage';
import type { Database } from '#sqlite';
import { SLOT_MS } from '../../core/indexing/ledger-file.js';
import type { Policy } from '../../core/policy/policy.js';

const DAY_MS = 86_400_000;
/** A page has fewer than twice this many rows, of some 300 bytes each. */
const ROWS_AT_ONCE = 8000;

/**
 * An agent that is driven through ACP may keep its own log of the session too. Then only that one
 * is counted, being the more exact, and under the session that the person started.
 */
const SPENDING = `
  WITH spent AS (
    SELECT spender, model, longer_than, is_fast, min(slot) AS slot,
      CAST((slot * ${SLOT_MS} + ?3) / ${DAY_MS} AS INTEGER) AS day,
      sum(input) AS input, sum(output) AS output, sum(cache_read) AS cache_read,
      sum(cache_write) AS cache_write, sum(hour_cache_write) AS hour_cache_write
    FROM totals WHERE slot >= ?1 AND slot < ?2 AND input + output + cache_read + cache_write > 0
    GROUP BY spender, model, longer_than, is_fast, day
    ORDER BY spender, model, longer_than, is_fast, day LIMIT ${ROWS_AT_ONCE} OFFSET ?4)
  SELECT (SELECT count(*) FROM spent) AS count, json_group_array(json_object(
    'localId', coalesce(driven.local_id, own.local_id),
    'agent', coalesce(driven.agent, own.agent),
    'projectPath', coalesce(
      iif(own.is_subagent, (SELECT coalesce(project_path, cwd) FROM spenders
        WHERE local_id = own.local_id AND NOT is_subagent AND cwd != ''), NULL),
      own.project_path, own.cwd),
    'model', model, 'day', date(day * 86400, 'unixepoch'), 'slot', slot,
    'longerThan', longer_than, 'isFast', json(iif(is_fast, 'true', 'false')),
    'input', input, 'output', output, 'cacheRead', cache_read, 'cacheWrite', cache_write,
    'hourCacheWrite', hour_cache_write)) AS list
  FROM spent JOIN spenders AS own ON own.id = spender
    LEFT JOIN spenders AS driven ON driven.twin = own.local_id
  WHERE own.twin IS NULL OR NOT EXISTS (
    SELECT 1 FROM spenders JOIN totals ON spender = spenders.id WHERE local_id = own.twin)`;

export function spendingIn(ledger: Database, policy: Policy, spans: Span[]): SpendingPage {
  const [spending, rest]: [LocalSpending[], Span[]] = [[], [...spans]];
  while (rest.length > 0 && spending.length < ROWS_AT_ONCE) {
    const span = rest.shift()!;
    const { from, offset, given = 0 } = span;
    const to = given > 0 ? span.to : endOfFirstDays(ledger, span);
    const { count, list } = ledger.get<{ count: number; list: string }>(
      SPENDING,
      from / SLOT_MS,
      to / SLOT_MS,
      offset,
      given,
    )!;
    spending.push(...(JSON.parse(list) as LocalSpending[]));
    if (to < span.to) rest.unshift({ ...span, from: to });
    if (count === ROWS_AT_ONCE) rest.unshift({ from, to, offset, given: given + count });
  }
  const excluded = excludedSessions(ledger, policy);
  return { spending: spending.filter(({ localId }) => !excluded.has(localId)), rest };
}

/** Days stay whole, so that hosts which share a home give the same rows for them. */
function endOfFirstDays(ledger: Database, { from, to, offset }: Span): number {
  const last = ledger.get<{ slot: number }>(
    `SELECT slot FROM totals WHERE slot >= ? ORDER BY slot LIMIT 1 OFFSET ${ROWS_AT_ONCE / 2}`,
    from / SLOT_MS,
  );
  if (!last) return to;
  return Math.min(to, (Math.floor((last.slot * SLOT_MS + offset) / DAY_MS) + 1) * DAY_MS - offset);
}

/** Goes by the policy as it is now, and holds for sessions whose transcripts are gone. */
function excludedSessions(ledger: Database, policy: Policy): Set<string> {
  if (policy.settings.exclude.length === 0) return new Set();
  const places = ledger.all<{ path: string; ids: string }>(
    `SELECT path, json_group_array(local_id) AS ids FROM (
       SELECT cwd AS path, local_id FROM spenders UNION SELECT moved_to, local_id FROM spenders)
     WHERE path != '' GROUP BY path`,
  );
  return new Set(
    places.flatMap(({ path, ids }) => (policy.excludes(path) ? (JSON.parse(ids) as string[]) : [])),
  );
}
