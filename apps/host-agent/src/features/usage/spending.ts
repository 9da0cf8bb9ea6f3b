import type { LocalContext, LocalSpending } from '#features/usage';
import type { Span } from '#features/usage';
import type { Database } from '#sqlite';
import type { Policy } from '../../core/policy/policy.js';
import { SLOT_MS } from '../../core/indexing/index-file.js';

/**
 * An agent that is driven through ACP may keep its own log of the session too. Then only that one
 * is counted, being the more exact, and under the session that the person started.
 */
const SPENDING = `
  WITH spent AS (
    SELECT log, model, CAST((slot * ${SLOT_MS} + ?3) / 86400000 AS INTEGER) AS day,
      sum(input) AS input, sum(output) AS output, sum(cache_read) AS cache_read, sum(cache_write) AS cache_write
    FROM totals WHERE slot >= ?1 AND slot < ?2 GROUP BY log, model, day)
  SELECT json_group_array(json_object(
    'localId', coalesce(driven.local_id, own.local_id),
    'agent', coalesce(driven.agent, own.agent),
    'cwd', coalesce(
      (SELECT cwd FROM logs WHERE local_id = own.local_id AND NOT is_subagent), own.cwd, ''),
    'model', spent.model, 'day', date(day * 86400, 'unixepoch'),
    'input', input, 'output', output, 'cacheRead', cache_read, 'cacheWrite', cache_write)) AS list
  FROM spent JOIN logs AS own ON own.id = log LEFT JOIN logs AS driven ON driven.twin = own.local_id
  WHERE input + output + cache_read + cache_write > 0 AND NOT EXISTS (
    SELECT 1 FROM logs JOIN totals ON log = logs.id WHERE local_id = own.twin)`;

export function spendingIn(database: Database, policy: Policy, spans: Span[]): LocalSpending[] {
  const excluded = excludedSessions(database, policy);
  return spans
    .flatMap(({ from, to, offset }) => {
      const row = database.get<{ list: string }>(SPENDING, from / SLOT_MS, to / SLOT_MS, offset)!;
      return JSON.parse(row.list) as LocalSpending[];
    })
    .filter(({ localId }) => !excluded.has(localId));
}

export function contextsOf(database: Database, localIds: string[]): LocalContext[] {
  return database.all<LocalContext>(
    // Where a session has two logs, `max` picks the row of the fuller one.
    `SELECT coalesce(driven.local_id, own.local_id) AS localId, own.context AS tokens, own.model,
       coalesce(driven.context_window, own.context_window) AS window, max(own.bytes)
     FROM logs AS own LEFT JOIN logs AS driven ON driven.twin = own.local_id
       AND driven.local_id IN (SELECT value FROM json_each(?1))
     WHERE own.id IN (SELECT id FROM logs WHERE local_id IN (
         SELECT value FROM json_each(?1) UNION SELECT twin FROM json_each(?1) JOIN logs ON local_id = value))
       AND NOT own.is_subagent AND own.context > 0
     GROUP BY 1`,
    JSON.stringify(localIds),
  );
}

/** Goes by the policy as it is now, which the index may not have caught up with. */
function excludedSessions(database: Database, policy: Policy): Set<string> {
  if (policy.settings.exclude.length === 0) return new Set();
  const places = database.all<{ path: string; ids: string }>(
    `SELECT path, json_group_array(local_id) AS ids FROM (
       SELECT cwd AS path, local_id FROM logs UNION SELECT moved_to, local_id FROM logs)
     WHERE path IS NOT NULL GROUP BY path`,
  );
  return new Set(
    places.flatMap(({ path, ids }) => (policy.excludes(path) ? (JSON.parse(ids) as string[]) : [])),
  );
}
