import { join } from 'node:path';
import type { Usage } from '#protocol';
import type { Archive, Provenance } from '../../contract/index.js';
import {
  JsonlArchive,
  type ReadState,
  type RecordedResponse,
} from '../../shared/jsonl/jsonl-archive.js';
import { LineFile, parseLine, stringIn } from '../../shared/jsonl/line-file.js';
import { countIn } from '../../shared/messages/content.js';
import { ARCHIVED, headerOf, openRollout, ROLLOUT_NAME, SESSIONS } from './rollout-files.js';
import { noteQuotas } from '../../shared/messages/quotas.js';
import { quotasIn } from './quotas.js';
import { rolloutFormat, type RolloutRecord, type TokenCounts } from './rollouts.js';

/** A fork has copied the history of its original within this time. */
const COPYING_MS = 5000;
/** A UUID of version 7 begins with the time at which it was made. */
const TIME_IN_ID = /^[\da-f]{8}-[\da-f]{4}(?=-7)/;

export const codexArchive = (root: string): Archive =>
  new JsonlArchive<RolloutRecord>({
    folders: () => [SESSIONS, ARCHIVED].map((name) => join(root, name)),
    holds: (names, isFolder) => !isFolder || names.length <= 3,
    names: ROLLOUT_NAME,
    identify,
    format: () => rolloutFormat,
    response(record, state) {
      noteRateLimits(record, state, root);
      return response(record, state);
    },
  });

/** Returns what a thread has spent so far, which a fork of it reports as part of its own spending. */
export function totalUsageOf(path: string): Usage | undefined {
  const lastTotal = (file: LineFile): Usage | undefined => {
    for (const line of file.backward()) {
      const record = line.bytes?.includes('"token_count"') && parseLine<RolloutRecord>(line);
      const total = record && record.payload?.info?.total_token_usage;
      if (total) return usageOf(total);
    }
    return undefined;
  };
  return LineFile.read(path, lastTotal, openRollout);
}

/** Codex's `input_tokens` include the cached ones. */
export function usageOf(counts: TokenCounts): Usage {
  const cacheRead = countIn(counts.cached_input_tokens);
  const cacheWrite = countIn(counts.cache_write_input_tokens);
  const input = countIn(countIn(counts.input_tokens) - cacheRead - cacheWrite);
  return { input, output: countIn(counts.output_tokens), cacheRead, cacheWrite };
}

function identify(path: string): Provenance {
  const { id, cwd, isSubagent, parent } = headerOf(path);
  return isSubagent ? { localId: parent ?? id, isSubagent } : { localId: id, cwd };
}

/** Newer versions record each response by id. All versions repeat a running total, at any time. */
function response(
  { type, timestamp, payload = {} }: RolloutRecord,
  state: ReadState,
): RecordedResponse | undefined {
  const memo = (state.memo ??= {});
  const { info, usage } = payload;
  memo.model = stringIn(payload.model) ?? memo.model ?? '';
  // A fork's copy of the history has new times, but the turns and the header of the original.
  memo.turn = stringIn(type === 'session_meta' ? payload.id : payload.turn_id) ?? memo.turn ?? '';
  if (type === 'session_meta') memo.thread ??= stringIn(payload.id) ?? '';
  else if (payload.turn_id) memo.inherited = beganBefore(memo.turn, memo.thread) ? 'yes' : '';
  state.window = countIn(info?.model_context_window) || state.window;
  memo.tier = tierIn(payload) ?? memo.tier ?? '';
  const served = {
    timestamp,
    model: stringIn(memo.model),
    isFast: /^(priority|fast)$/.test(memo.tier),
  };

  if (type === 'token_usage_record' && usage) {
    memo.total = 'by id';
    return { ...usageOf(usage), key: stringIn(payload.response_id), ...served };
  }
  if (payload.type !== 'token_count' || !info?.last_token_usage) return undefined;
  // A subagent's copy of its parent's turns lacks the ids under which the parent counted them.
  if (state.isSubagent && memo.inherited) return undefined;
  const total = JSON.stringify(info.total_token_usage ?? timestamp);
  if (memo.total === 'by id' || memo.total === total) return undefined;
  memo.total = total;
  return { ...usageOf(info.last_token_usage), key: `${memo.turn} ${total}`, ...served };
}

function beganBefore(turn: string, thread = ''): boolean {
  const [turnAt, threadAt] = [turn, thread].map((id) => TIME_IN_ID.exec(id)?.[0]);
  return !!turnAt && !!threadAt && turnAt < threadAt;
}

function tierIn({
  thread_settings: settings,
}: NonNullable<RolloutRecord['payload']>): string | undefined {
  return settings ? (stringIn(settings.service_tier) ?? '') : undefined;
}

/** Old figures are written again with new times, by a fork and after a failed request. Those are passed over. */
function noteRateLimits(
  { type, timestamp, payload = {} }: RolloutRecord,
  state: ReadState,
  account: string,
): void {
  const memo = (state.memo ??= {});
  const at = Date.parse(timestamp ?? '');
  if (type === 'session_meta' && (payload.forked_from_id || memo.hasHeader))
    memo.forkedAt = String(at);
  if (type === 'session_meta') memo.hasHeader = 'yes';
  if (!payload.rate_limits || !at) return;
  const figures = JSON.stringify([payload.rate_limits, payload.info?.total_token_usage]);
  const isOld = figures === memo.figures || at < Number(memo.forkedAt) + COPYING_MS;
  memo.figures = figures;
  if (!isOld) noteQuotas(state, quotasIn(payload.rate_limits, account, at));
}
