import type { LocalContext } from '#features/usage';
import type { Database } from '#sqlite';

export function contextsOf(index: Database, localIds: string[]): LocalContext[] {
  return index.all<LocalContext>(
    // Where a session has two logs, `max` picks the row of the fuller one.
    `SELECT coalesce(driven.local_id, own.local_id) AS localId, own.context AS tokens, own.model,
       nullif(coalesce(driven.context_window, own.context_window), 0) AS window, max(own.bytes)
     FROM logs AS own LEFT JOIN logs AS driven ON driven.twin = own.local_id
       AND driven.local_id IN (SELECT value FROM json_each(?1))
     WHERE own.id IN (SELECT id FROM logs WHERE local_id IN (
         SELECT value FROM json_each(?1) UNION SELECT twin FROM json_each(?1) JOIN logs ON local_id = value))
       AND NOT own.is_subagent AND own.context > 0
     GROUP BY 1`,
    JSON.stringify(localIds),
  );
}
