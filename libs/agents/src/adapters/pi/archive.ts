import type { Usage } from '#protocol';
import type { Archive } from '../../contract/index.js';
import {
  JsonlArchive,
  type ReadState,
  type RecordedResponse,
} from '../../shared/jsonl/jsonl-archive.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { countIn } from '../../shared/messages/content.js';
import { conversation, facts, identify, messages, objectIn, type JsonObject } from './records.js';

export function usageIn(message: JsonObject): Usage {
  const { input, output, cacheRead, cacheWrite } = objectIn(message.usage);
  return {
    input: countIn(input),
    output: countIn(output),
    cacheRead: countIn(cacheRead),
    cacheWrite: countIn(cacheWrite),
  };
}

export const archive = (folder: string): Archive =>
  new JsonlArchive<JsonObject>({
    folders: () => [folder],
    holds: (names, isFolder) => names.length === (isFolder ? 1 : 2),
    identify,
    format: () => ({ conversation, messages, facts }),
    response,
  });

/** Newer versions also record what summaries, tools and keeping the cache warm have spent. */
function response(entry: JsonObject, state: ReadState): RecordedResponse {
  const { id, timestamp, message } = entry;
  const spender = message ? objectIn(message) : entry;
  const isSummary = entry.type === 'compaction' || entry.type === 'branch_summary';
  return {
    ...usageIn(spender),
    hourCacheWrite: countIn(objectIn(spender.usage).cacheWrite1h),
    // A fork copies entries as they are. Their ids are short, and unique only within one file.
    key: JSON.stringify([id, timestamp]),
    timestamp,
    model: stringIn(spender.model) ?? (isSummary ? state.model : undefined),
    isAside: spender.role !== 'assistant',
  };
}
