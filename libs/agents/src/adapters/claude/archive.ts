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
import { noteQuotas } from '../../shared/messages/quotas.js';
import { exhaustedQuotaIn } from './quotas.js';
import type { ClaudeRecord } from './records.js';
import { claudeFormat, subagentFormat } from './transcript-format.js';

type Counts = Record<string, unknown>;

const DEEPEST = 6;
const [SHORT_WINDOW, LONG_WINDOW] = [200_000, 1_000_000];
/** Claude Code gives these the short window unless `[1m]` follows the name. Later models have one size. */
const SHORT_BY_DEFAULT = /claude-(3|(opus|sonnet|haiku)-4(-[0-6])?(?!-?\d\b))/;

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
    response(record, state) {
      noteQuotas(state, exhaustedQuotaIn(record, root()));
      return responses(record, state);
    },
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
function responses(record: ClaudeRecord, state: ReadState): RecordedResponse[] {
  // Older versions put a subagent's file beside its parent's, and only its records name the parent.
  if (state.localId?.startsWith('agent-'))
    state.localId = stringIn(record.sessionId) ?? state.localId;
  // A subagent's file may outlast its parent's, and is then all that tells where it worked.
  if (state.isSubagent) state.cwd ??= stringIn(record.cwd);
  // Some versions repeat a subagent's responses in its parent, which may be all that is left of them.
  const relayed = record.type === 'progress' && record.data?.message;
  if (relayed)
    return responses({ sessionId: record.sessionId, ...relayed, isSidechain: true }, state);
  const { id, model, usage } = record.message ?? {};
  if (record.type !== 'assistant' || !usage) return [];
  const madeIn = stringIn(record.requestSessionId ?? record.sessionId);
  const key = stringIn(id) ?? stringIn(record.uuid);
  const iterations = Array.isArray(usage.iterations) ? (usage.iterations as (Counts | null)[]) : [];
  const lastRequest = iterations.findLast((each) => each?.type === 'message');
  const own = {
    key,
    timestamp: record.timestamp,
    model: stringIn(model),
    isCopy: !!madeIn && madeIn !== state.localId,
    isAside: record.isSidechain,
    requestSize: requestSizeOf(lastRequest ?? {}) || requestSizeOf(usage),
    ...chargesOf(usage),
  };
  if (!own.isAside && own.requestSize > 0)
    state.window = windowOf(stringIn(record.requestedModel ?? model) ?? '', own.requestSize);

  // The counts above leave out an advisor's requests, and those that compact the context.
  const besides = iterations.flatMap((each, index) =>
    each?.type === 'advisor_message' || each?.type === 'compaction'
      ? {
          ...own,
          ...chargesOf(each),
          key: key && `${key} ${index}`,
          model: stringIn(each.model) ?? own.model,
          requestSize: requestSizeOf(each),
          isAside: true,
        }
      : [],
  );
  return [own, ...besides];
}

function windowOf(model: string, requestSize: number): number {
  if (/\[1m\]/i.test(model)) return LONG_WINDOW;
  if (!SHORT_BY_DEFAULT.test(model)) return 0;
  // Older versions do not record the `[1m]`.
  return requestSize > SHORT_WINDOW ? LONG_WINDOW : SHORT_WINDOW;
}

function requestSizeOf(counts: Counts): number {
  const { input, cacheRead, cacheWrite } = usageOf(counts);
  return input + cacheRead + cacheWrite;
}

function chargesOf(counts: Counts): Usage & Pick<RecordedResponse, 'hourCacheWrite' | 'isFast'> {
  const written = (counts.cache_creation ?? {}) as Counts;
  return {
    ...usageOf(counts),
    hourCacheWrite: countIn(written.ephemeral_1h_input_tokens),
    isFast: counts.speed === 'fast',
  };
}

export function usageOf(usage: Counts): Usage {
  const written = Object.values(usage.cache_creation ?? {}).map(countIn);
  return {
    input: countIn(usage.input_tokens),
    output: countIn(usage.output_tokens),
    cacheRead: countIn(usage.cache_read_input_tokens),
    cacheWrite: countIn(usage.cache_creation_input_tokens) || written.reduce((a, b) => a + b, 0),
  };
}
