import type { Usage } from '#protocol';
import type { Archive } from '../../contract/index.js';
import { JsonlArchive } from '../../shared/jsonl/jsonl-archive.js';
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
    // A fork copies entries as they are. Their ids are short, and unique only within one file.
    response: ({ id, timestamp, message }) => ({
      ...usageIn(objectIn(message)),
      hourCacheWrite: countIn(objectIn(objectIn(message).usage).cacheWrite1h),
      key: JSON.stringify([id, timestamp]),
      timestamp,
      model: stringIn(objectIn(message).model),
    }),
  });
