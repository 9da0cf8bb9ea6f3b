import { existsSync, readFileSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import type { Usage } from '#protocol';
import type { Archive, Provenance } from '../../contract/index.js';
import {
  JsonlArchive,
  type ReadState,
  type RecordedResponse,
} from '../../shared/jsonl/jsonl-archive.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { countIn } from '../../shared/messages/content.js';
import type { ClaudeRecord } from './records.js';
import { claudeFormat, subagentFormat } from './transcript-format.js';

const DEEPEST = 6;

/** This serves any agent that keeps `projects/<project>/<session>.jsonl` as Claude Code does. */
export function claudeArchive(root: () => string): Archive {
  const projects = (): string => join(root(), 'projects');
  return new JsonlArchive<ClaudeRecord>({
    folders: () => [projects()],
    holds: (names, isFolder) =>
      names.length > 2
        ? names[2] === 'subagents' && names.length <= DEEPEST
        : isFolder || names.length === 2,
    identify: (path) => identify(path, relative(projects(), path).split(sep)),
    format: ({ isSubagent }) => (isSubagent ? subagentFormat : claudeFormat),
    response,
  });
}

function identify(path: string, names: string[]): Provenance {
  const own = basename(path, '.jsonl');
  if (names.length === 2) return { localId: own, isSubagent: own.startsWith('agent-') };
  const meta = path.replace(/jsonl$/, 'meta.json');
  const call = existsSync(meta) && /"toolUseId":\s*"([^"]+)"/.exec(readFileSync(meta, 'utf8'));
  return { localId: names[1], isSubagent: true, call: call ? call[1] : undefined };
}

/** A response takes a line for each of its blocks, and every one repeats its id and usage. */
function response(record: ClaudeRecord, state: ReadState): RecordedResponse | undefined {
  // Older versions put a subagent's file beside its parent's, and only its records name the parent.
  if (state.localId?.startsWith('agent-'))
    state.localId = stringIn(record.sessionId) ?? state.localId;
  const { id, model, usage } = record.message ?? {};
  if (record.type !== 'assistant' || !usage) return undefined;
  const madeIn = stringIn(record.requestSessionId ?? record.sessionId);
  return {
    key: stringIn(id) ?? stringIn(record.uuid),
    timestamp: record.timestamp,
    model: stringIn(model),
    isCopy: !!madeIn && madeIn !== state.localId,
    isAside: record.isSidechain,
    ...usageOf(usage),
  };
}

export function usageOf(usage: Record<string, unknown>): Usage {
  return {
    input: countIn(usage.input_tokens),
    output: countIn(usage.output_tokens),
    cacheRead: countIn(usage.cache_read_input_tokens),
    cacheWrite: countIn(usage.cache_creation_input_tokens),
  };
}
