import type { LocalSpending, Span } from '#features/usage';
import type { Database } from '#sqlite';
import { SLOT_MS } from '../../core/indexing/ledger-file.js';
import type { Policy } from '../../core/policy/policy.js';

/**
 * An agent that is driven through ACP may keep its own log of the session too. Then only that one
 * is counted, being the more exact, and under the session that the person started.
 */
const SPENDING = `
  WITH spent AS (
    SELECT spender, model, longer_than, is_fast, min(slot) AS slot,
      CAST((slot * ${SLOT_MS} + ?3) / 86400000 AS INTEGER) AS day,
      sum(input) AS input, sum(output) AS output, sum(cache_read) AS cache_read,
      sum(cache_write) AS cache_write, sum(hour_cache_write) AS hour_cache_write
    FROM totals WHERE slot >= ?1 AND slot < ?2 AND input + output + cache_read + cache_write > 0
    GROUP BY spender, model, longer_than, is_fast, day)
  SELECT json_group_array(json_object(
    'localId', coalesce(driven.local_id, own.local_id),
    'agent', coalesce(driven.agent, own.agent),
    'projectPath', coalesce(
      iif(own.is_subagent, (SELECT coalesce(project_path, cwd) FROM spenders
        WHERE local_id = own.local_id AND NOT is_subagent), NULL),
      own.project_path, own.cwd),
    'model', model, 'day', date(day * 86400, 'unixepoch'), 'slot', slot,
    'longerThan', longer_than, 'isFast', json(iif(is_fast, 'true', 'false')),
    'input', input, 'output', output, 'cacheRead', cache_read, 'cacheWrite', cache_write,
    'hourCacheWrite', hour_cache_write)) AS list
  FROM spent JOIN spenders AS own ON own.id = spender
    LEFT JOIN spenders AS driven ON driven.twin = own.local_id
  WHERE own.twin IS NULL OR NOT EXISTS (
    SELECT 1 FROM spenders JOIN totals ON spender = spenders.id WHERE local_id = own.twin)`;

export function spendingIn(ledger: Database, policy: Policy, spans: Span[]): LocalSpending[] {
  const excluded = excludedSessions(ledger, policy);
  return spans
    .flatMap(({ from, to, offset }) => {
      const row = ledger.get<{ list: string }>(SPENDING, from / SLOT_MS, to / SLOT_MS, offset)!;
      return JSON.parse(row.list) as LocalSpending[];
    })
    .filter(({ localId }) => !excluded.has(localId));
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
