import { basename, dirname, join } from 'node:path';
import type { Archive } from '../../contract/index.js';
import { JsonlArchive } from '../../shared/jsonl/jsonl-archive.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { countIn } from '../../shared/messages/content.js';
import { chatFormat, directoryOf, identifyChat, type ChatRecord } from './chats.js';

/** A chat is `tmp/<project>/chats/session-….jsonl`; its subagents' are in a folder named by its id. */
export function geminiArchive(folder: () => string): Archive {
  return new JsonlArchive<ChatRecord>({
    folders: () => [join(folder(), 'tmp')],
    holds: (names, isFolder) =>
      names.length === 1 ? isFolder : names[1] === 'chats' && names.length <= 4,
    names: /\.jsonl?$/,
    identify(path) {
      const parent = dirname(path);
      return basename(parent) === 'chats'
        ? identifyChat(path)
        : { localId: basename(parent), cwd: directoryOf(dirname(parent)), isSubagent: true };
    },
    format: () => chatFormat,
    response: ({ id, timestamp, model, tokens }) =>
      tokens && {
        key: stringIn(id),
        timestamp,
        model: stringIn(model),
        input: countIn(countIn(tokens.input) - countIn(tokens.cached)) + countIn(tokens.tool),
        output: countIn(tokens.output) + countIn(tokens.thoughts),
        cacheRead: countIn(tokens.cached),
        cacheWrite: 0,
      },
  });
}
