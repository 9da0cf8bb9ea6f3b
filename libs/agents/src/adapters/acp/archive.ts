import { basename } from 'node:path';
import type { Usage } from '#protocol';
import type { Archive } from '../../contract/index.js';
import { JsonlArchive } from '../../shared/jsonl/jsonl-archive.js';
import { countIn } from '../../shared/messages/content.js';
import { logFormat, type LogRecord } from './log.js';

export function acpArchive(folder: string): Archive {
  return new JsonlArchive<LogRecord>({
    folders: () => [folder],
    holds: (_names, isFolder) => !isFolder,
    identify: (path) => ({ localId: basename(path, '.jsonl') }),
    format: () => logFormat,
    response({ sessionId, spent, context }, state) {
      state.twin ??= sessionId;
      if (context) Object.assign(state, { context: context.used, window: context.size });
      // A turn's sum can span many requests, and so says nothing of their size.
      return spent && { ...spent.usage, timestamp: spent.at, isAside: true, requestSize: 0 };
    },
  });
}

/** An agent may report this at the end of a turn, in a part of the protocol that is not yet stable. */
export function usageIn(response: object): Usage | undefined {
  const { usage } = response as { usage?: Record<string, unknown> | null };
  if (!usage) return undefined;
  const count = (name: string): number => countIn(usage[`${name}Tokens`]);
  const [cacheRead, cacheWrite] = [count('cachedRead'), count('cachedWrite')];
  // Agents differ on whether input includes the cache, which only their total gives away.
  const includesCache = count('total') < count('input') + count('output') + cacheRead + cacheWrite;
  return {
    input: countIn(count('input') - (includesCache ? cacheRead + cacheWrite : 0)),
    output: count('output') + count('thought'),
    cacheRead,
    cacheWrite,
  };
}
