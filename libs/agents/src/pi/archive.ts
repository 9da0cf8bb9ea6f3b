import type { Usage } from '#protocol';
import { countIn } from '../content.js';
import { JsonlArchive } from '../jsonl/jsonl-archive.js';
import { stringIn } from '../jsonl/line-file.js';
import { storeFolder } from './folders.js';
import { conversation, facts, identify, membersOf, messages, type Members } from './records.js';

export function usageIn(message: Members): Usage {
  const { input, output, cacheRead, cacheWrite } = membersOf(message.usage);
  return {
    input: countIn(input),
    output: countIn(output),
    cacheRead: countIn(cacheRead),
    cacheWrite: countIn(cacheWrite),
  };
}

export const archive = new JsonlArchive<Members>({
  folders: () => [storeFolder()],
  holds: (names, isFolder) => names.length === (isFolder ? 1 : 2),
  identify,
  format: () => ({ conversation, messages, facts }),
  // A fork copies entries as they are. Their ids are short, and unique only within one file.
  response: ({ id, timestamp, message }) => ({
    ...usageIn(membersOf(message)),
    key: JSON.stringify([id, timestamp]),
    timestamp,
    model: stringIn(membersOf(message).model),
  }),
});
