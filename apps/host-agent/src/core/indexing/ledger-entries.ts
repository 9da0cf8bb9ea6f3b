// Adds responses to the ledger. Adding one again changes nothing, and none is ever removed.
import { createHash } from 'node:crypto';
import type { Log, ModelResponse, Provenance } from '#agents';
import type { Database } from '#sqlite';
import { worktreePlaceOf } from '../sessions/linked-worktrees.js';
import { SLOT_MS } from './ledger-file.js';

/** Puts a declared copy behind any original, whatever the times of their files. */
const COPY_PENALTY_MS = 1e13;
/** Some model costs more for a request that is longer than one of these many tokens. */
const LONG_REQUESTS = [512_000, 272_000, 256_000, 200_000, 128_000, 100_000];
const MEASURES = 'longer_than, is_fast, input, output, cache_read, cache_write, hour_cache_write';

/** Returns the ledger's new revision. */
export function addToLedger(
  ledger: Database,
  agent: string,
  { createdAt }: Log,
  provenance: Provenance,
  responses: ModelResponse[],
): number {
  return ledger.transaction(() => {
    const spender = spenderFor(ledger, agent, provenance);
    for (const response of responses) addResponse(ledger, spender, createdAt, response);
    const sql = 'UPDATE revision SET number = number + 1 RETURNING number';
    return ledger.get<{ number: number }>(sql)!.number;
  });
}

function spenderFor(
  ledger: Database,
  agent: string,
  { localId = '', isSubagent, cwd = '', movedTo, twin }: Provenance,
): number {
  return ledger.get<{ id: number }>(
    `INSERT INTO spenders VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)
     ON CONFLICT DO UPDATE SET moved_to = ?5, project_path = coalesce(project_path, ?6), twin = ?7
     RETURNING id`,
    localId,
    !!isSubagent,
    agent,
    cwd,
    movedTo,
    cwd ? worktreePlaceOf(cwd)?.projectPath : undefined,
    twin,
  )!.id;
}

function addResponse(
  ledger: Database,
  spender: number,
  createdAt: number,
  { key, at, model = 'unknown', isCopy, isFast, requestSize, ...used }: ModelResponse,
): void {
  const size = requestSize ?? used.input + used.cacheRead + used.cacheWrite;
  const [id, slot] = [hashOf(key), Math.floor(at / SLOT_MS)];
  const seniority = isCopy ? createdAt + COPY_PENALTY_MS : createdAt;
  // While a response streams, each of its lines has the count so far.
  ledger.run(
    `INSERT INTO responses VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
     ON CONFLICT DO UPDATE SET (${MEASURES}) = (?6, ?7, ?8, ?9, ?10, ?11, ?12)
     WHERE (${MEASURES}) != (?6, ?7, ?8, ?9, ?10, ?11, ?12)
       AND ?8 + ?9 + ?10 + ?11 >= input + output + cache_read + cache_write`,
    id,
    spender,
    seniority,
    slot,
    model,
    LONG_REQUESTS.find((tokens) => size > tokens) ?? 0,
    !!isFast,
    used.input,
    used.output,
    used.cacheRead,
    used.cacheWrite,
    Math.min(used.hourCacheWrite ?? 0, used.cacheWrite),
  );
  ledger.run(
    'UPDATE responses SET spender = ?2, seniority = ?3, slot = ?4 WHERE key = ?1 AND seniority > ?3',
    id,
    spender,
    seniority,
    slot,
  );
}

/** The hash has 53 bits: among a million responses, the odds that any two collide are 1 in 18,000. */
function hashOf(key: string): number {
  return Number(createHash('sha1').update(key).digest().readBigUInt64BE() >> 11n);
}
