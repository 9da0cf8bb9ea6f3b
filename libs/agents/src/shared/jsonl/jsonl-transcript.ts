import type { Message, MessagePage, PageQuery, Problem, Todo } from '#protocol';
import type { Transcript } from '../../contract/index.js';
import { pageFitter, pageFrom } from '../messages/pages.js';
import type { OpenBytes } from './bytes.js';
import { LineFile, parseLine, stringIn, type Line } from './line-file.js';

export type ParsedMessage = Omit<Message, 'id'>;

export interface Entry<Shape> {
  readonly line: Line;
  readonly record?: Shape;
  /** True when a later line is a copy of this one, and stands for it. */
  readonly isSuperseded?: boolean;
  /** True for what an earlier line has said already. */
  readonly isRepeat?: (said: ParsedMessage) => boolean;
}

/** A format says how one agent writes a conversation as lines of JSON. */
export interface JsonlFormat<Shape extends object> {
  /** An agent needs this if not all of its transcripts are plain files of lines. */
  readonly open?: OpenBytes;
  /** This does the slow part of `open`, such as unpacking, without blocking the process. */
  prepare?(path: string): Promise<void>;
  /** Yields the lines before `from` that are still part of the conversation, newest first. */
  conversation(file: LineFile, from: number): Iterable<Entry<Shape>>;
  messages(record: Shape): ParsedMessage[];
  /** Returns what was accepted but is no message yet, or is a message that leaves some of it out. */
  readonly prompts?: (record: Shape) => string[];
  facts(record: Shape): Facts;
  /** Each line that holds todos has these bytes, so a file without them is not parsed in search of any. */
  readonly todosMark?: string;
  /** Likewise each line that holds a title has one of these. Without them, any line may hold one. */
  readonly titleMarks?: readonly string[];
}

/** A subagent or a command that goes on after the call that started it has returned. */
export interface BackgroundTask {
  readonly id: string;
  readonly isSubagent: boolean;
}

/** Facts are what one record says of its session. Whatever is not text is ignored. */
export interface Facts {
  cwd?: unknown;
  /** The agent made this title up. */
  title?: unknown;
  /** A person gave this title, so it wins. */
  ownTitle?: unknown;
  branch?: unknown;
  model?: unknown;
  mode?: unknown;
  entrypoint?: unknown;
  /** The agent's own note of the last prompt stands in when the prompt itself is too far back. */
  lastPrompt?: unknown;
  /** This is set on a record that marks the start or the end of a turn. */
  isWorking?: boolean;
  /**
   * A problem lasts until a prompt, a reply or a tool call follows it, or a record gives `null`. A
   * failed system message is one already, so this is for a record that knows more than its words.
   */
  problem?: Problem | null;
  /** This is the whole list, for an agent that records it other than in a call. */
  todos?: Todo[];
  taskStarted?: BackgroundTask;
  tasksEnded?: string[];
  /** True when the replies that follow answer this record, and false when they answer the prompt again. */
  isAside?: boolean;
}

const TOO_LARGE: ParsedMessage = {
  role: 'system',
  text: '[A record over 32 MB is too large to show.]',
};

export function withTime(timestamp: unknown, messages: ParsedMessage[]): ParsedMessage[] {
  const at = Date.parse(stringIn(timestamp) ?? '') || undefined;
  return messages.map((message) => ({ ...message, at }));
}

/** A message's id is its line's byte offset and its place in that line. */
export function messagesOf<Shape extends object>(
  format: JsonlFormat<Shape>,
  { line, record, isRepeat }: Entry<Shape>,
): Message[] {
  const said = record ? format.messages(record) : line.bytes ? [] : [TOO_LARGE];
  return said.flatMap((message, index) =>
    isRepeat?.(message) ? [] : { id: `${line.offset}.${index}`, ...message },
  );
}

/** Returns one line as its format reads it, whether or not a later one has taken it back. */
export function entryAt<Shape extends object>(
  format: JsonlFormat<Shape>,
  file: LineFile,
  line: Line,
): Entry<Shape> {
  const [entry] = format.conversation(file, line.end);
  return entry ?? { line };
}

export class JsonlTranscript<Shape extends object> implements Transcript {
  constructor(
    readonly path: string,
    private readonly format: JsonlFormat<Shape>,
  ) {}

  async prepare(): Promise<void> {
    await this.format.prepare?.(this.path);
  }

  page({ last, before, after, from }: PageQuery): MessagePage {
    return this.read((file) => {
      if (from !== undefined) return pageFrom(this.forward(file, from), from, last, file.cursor());
      const known = after === undefined ? undefined : file.offsetOf(after);
      const newestFirst: Message[] = [];
      const fit = pageFitter();
      const finish = (earlier: boolean, continues: boolean): MessagePage => ({
        messages: newestFirst.reverse(),
        earlier,
        cursor: file.cursor(),
        continues,
      });

      for (const { line, isSuperseded, messages } of this.backward(file, before)) {
        // After a rewind over the cursor, or a copy of its line, what the reader has must be replaced.
        if (line.end === known && !isSuperseded) return finish(true, true);
        for (const message of messages.reverse()) {
          if (newestFirst.length === last) return finish(true, false);
          newestFirst.push(fit(message));
        }
      }
      return finish(false, known === 0);
    });
  }

  message(id: string): Message | undefined {
    return this.read((file) => {
      const line = lineOf(file, id);
      const messages = line && messagesOf(this.format, { line, record: parseLine<Shape>(line) });
      return messages?.find((message) => message.id === id);
    });
  }

  bytes(): number {
    return this.mark();
  }

  mark(): number {
    return this.read((file) => file.end);
  }

  promptsSince(mark: number): string[] {
    return this.textsSince(mark, this.format.prompts);
  }

  deliveredSince(mark: number): string[] {
    return this.textsSince(mark);
  }

  private textsSince(mark: number, accepted?: (record: Shape) => string[]): string[] {
    return this.read((file) => {
      const prompts: string[] = [];
      for (const line of file.forward(mark)) {
        const record = parseLine<Shape>(line);
        if (!record) continue;
        const typed = this.format.messages(record).filter(({ role }) => role === 'user');
        // The agent may have put markup around what was sent, or that may itself look like markup.
        const recorded = accepted?.(record) ?? [];
        prompts.push(...new Set([...recorded, ...typed.map(({ text }) => text)]));
      }
      return prompts;
    });
  }

  private read<Result>(use: (file: LineFile) => Result): Result {
    return LineFile.read(this.path, use, this.format.open);
  }

  private *forward(file: LineFile, id: string): Generator<Message[]> {
    for (const line of file.forward(lineOf(file, id)?.offset ?? file.end))
      yield messagesOf(this.format, entryAt(this.format, file, line));
  }

  private *backward(
    file: LineFile,
    before: string | undefined,
  ): Generator<Entry<Shape> & { messages: Message[] }> {
    // The line of `before` is read again, because it decides which branch leads up to it.
    const from = before === undefined ? file.end : (lineOf(file, before)?.end ?? 0);
    for (const entry of this.format.conversation(file, from)) {
      const messages = messagesOf(this.format, entry);
      const index = messages.findIndex(({ id }) => id === before);
      yield { ...entry, messages: index < 0 ? messages : messages.slice(0, index) };
    }
  }
}

function lineOf(file: LineFile, id: string): Line | undefined {
  if (!/^\d{1,15}\.\d+$/.test(id)) return undefined;
  const [line] = file.forward(Number.parseInt(id, 10));
  return line;
}
