import { existsSync, readdirSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import type { Archive, Batch, Log, ModelResponse, Provenance } from '../../contract/index.js';
import { passageOf } from '../messages/passages.js';
import { entryAt, messagesOf, type Entry, type JsonlFormat } from './jsonl-transcript.js';
import { LineFile, stringIn } from './line-file.js';

/** An agent's files must say this much, beyond their messages, to be an archive. */
export interface ArchiveFormat<Shape extends object> {
  folders(): string[];
  /** Tells whether a folder may hold logs, or a file is one, by the names that lead to it. */
  holds(names: string[], isFolder: boolean): boolean;
  /** Matches the names of the files that may be logs. By default those end in `.jsonl`. */
  readonly names?: RegExp;
  /** A file that gives no `localId` is passed over. */
  identify(path: string): Provenance;
  format(provenance: Provenance): JsonlFormat<Shape>;
  /** Returns the responses that a record accounts for, if any. It may add to the state. */
  response(record: Shape, state: ReadState): RecordedResponse | RecordedResponse[] | undefined;
}

export interface RecordedResponse extends Omit<ModelResponse, 'at' | 'key'> {
  /** Absent when the record is never repeated. */
  readonly key?: string;
  readonly timestamp?: unknown;
  /** True when it says nothing of how full this session's context is. */
  readonly isAside?: boolean;
}

/** The state is carried from each record of a file to the next, inside the cursor. */
export interface ReadState extends Provenance {
  memo?: Record<string, string>;
}

const BATCH_BYTES = 1024 * 1024;
/** This much of what was read is checked for edits whenever a log has grown. */
const CHECKED_BYTES = 4 * BATCH_BYTES;

export class JsonlArchive<Shape extends object> implements Archive {
  constructor(private readonly agent: ArchiveFormat<Shape>) {}

  async *logs(): AsyncGenerator<Log> {
    for (const folder of this.agent.folders()) if (existsSync(folder)) yield* this.walk(folder, []);
  }

  async logOf(_localId: string, path: string): Promise<Log | undefined> {
    return logAt(path);
  }

  async backlog({ key }: Log, cursor: string): Promise<number | undefined> {
    return this.open(key, (file) => {
      const { offset } = resumed(file, cursor);
      return offset === undefined ? undefined : file.end - offset;
    });
  }

  async read({ key: path }: Log, cursor: string | undefined): Promise<Batch> {
    return this.open(path, (file) => {
      const { offset, earlier = {} } = cursor ? resumed(file, cursor) : {};
      const from = (earlier.localId && offset) || 0;
      const state: ReadState = from > 0 ? earlier : this.agent.identify(path);
      const format = this.agent.format(state);
      const found: Pick<Batch, 'passages' | 'responses'> = { passages: [], responses: [] };
      let end = state.localId ? from : file.end;
      for (const line of file.forward(end)) {
        end = line.end;
        // The log that is continued has counted its own responses.
        const into = end > file.inherited ? found : { ...found, responses: [] };
        try {
          this.take(entryAt(format, file, line), format, state, file, into);
        } catch {
          // A record of an unforeseen shape must not keep the rest from being found.
        }
        if (end - from >= BATCH_BYTES) break;
      }
      const { memo: _memo, ...provenance } = state;
      const isLast = end === file.end || end === from;
      return {
        ...found,
        provenance,
        isFirst: from === 0,
        isLast,
        cursor: JSON.stringify([file.cursor(end), state, isLast ? checksumAt(file, end) : null]),
      };
    });
  }

  private async open<Result>(path: string, use: (file: LineFile) => Result): Promise<Result> {
    const format = this.agent.format({});
    await format.prepare?.(path);
    return LineFile.read(path, use, format.open);
  }

  private take(
    entry: Entry<Shape>,
    format: JsonlFormat<Shape>,
    state: ReadState,
    file: LineFile,
    { passages, responses }: Pick<Batch, 'passages' | 'responses'>,
  ): void {
    const { record, line } = entry;
    if (!record) return;
    state.movedTo = stringIn(format.facts(record).cwd) ?? state.movedTo;
    state.cwd ??= state.movedTo;
    for (const message of messagesOf(format, entry)) {
      const passage = passageOf(message);
      if (passage) passages.push(passage);
      if (message.compaction) state.context = 0;
    }

    for (const recorded of [this.agent.response(record, state) ?? []].flat()) {
      const { timestamp, isAside, key = `${state.localId} ${line.offset}`, ...response } = recorded;
      const { input, output, cacheRead, cacheWrite, model, requestSize } = response;
      if (input + output + cacheRead + cacheWrite === 0) continue;
      const at = new Date(timestamp as string).getTime() || file.modifiedAt;
      responses.push({ ...response, key, at });
      const context = (requestSize || input + cacheRead + cacheWrite) + output;
      if (!isAside) Object.assign(state, { context, model, respondedAt: at });
    }
  }

  private *walk(folder: string, above: string[]): Generator<Log> {
    for (const entry of entriesOf(folder)) {
      const [path, names] = [folder + sep + entry.name, [...above, entry.name]];
      if ((this.agent.names ?? /\.jsonl$/).test(entry.name)) {
        const log = this.agent.holds(names, false) && logAt(path);
        if (log) yield log;
      } else if (!entry.isFile() && this.agent.holds(names, true)) yield* this.walk(path, names);
    }
  }
}

/** One folder that has gone or cannot be read must not hide the others. */
export function entriesOf(folder: string): { name: string; isFile(): boolean }[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function logAt(path: string): Log | undefined {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat?.isFile()) return undefined;
  const { size, mtimeMs, ctimeMs, birthtimeMs } = stat;
  return {
    key: path,
    stamp: `${size} ${ctimeMs}`,
    bytes: size,
    createdAt: Math.round(birthtimeMs || mtimeMs),
  };
}

/** The offset is absent when what was read before is no longer there as it was. */
function resumed(file: LineFile, cursor: string): { offset?: number; earlier?: ReadState } {
  const [position, earlier, checksum] = JSON.parse(cursor) as [string, ReadState, number?];
  const offset = file.offsetOf(position);
  if (offset === undefined || (checksum && checksum !== checksumAt(file, offset))) return {};
  return { offset, earlier };
}

function checksumAt(file: LineFile, offset: number): number {
  return file.checksum(Math.max(0, offset - CHECKED_BYTES), offset);
}
