import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Layout } from '../../shared/jsonl/jsonl-store.js';
import {
  withTime,
  type Entry,
  type JsonlFormat,
  type ParsedMessage,
} from '../../shared/jsonl/jsonl-transcript.js';
import {
  everyLine,
  firstRecord,
  LineFile,
  parseLine,
  stringIn,
} from '../../shared/jsonl/line-file.js';
import { textOf } from '../../shared/messages/content.js';
import { callMessage, diffText } from '../../shared/messages/tool-text.js';

interface ToolCall {
  id?: string;
  name?: string;
  args?: Record<string, unknown>;
  status?: string;
  result?: { functionResponse?: { response?: { output?: unknown; error?: unknown } } }[];
}

export interface ChatRecord {
  sessionId?: unknown;
  id?: string;
  type?: string;
  timestamp?: string;
  content?: unknown;
  /** This is what was typed, when `content` also holds the files that it named. */
  displayContent?: unknown;
  model?: unknown;
  tokens?: Record<string, unknown>;
  toolCalls?: ToolCall[];
  $set?: { summary?: unknown };
  $rewindTo?: unknown;
}

export function chatLayout(folder: string): Layout {
  return {
    folder: join(folder, 'tmp'),
    depth: 2,
    name: /^session-.*\.jsonl$/,
    // The name has only the start of the id, and no record names the directory.
    identify: (path) => ({ localId: idOfChat(path), cwd: directoryOf(dirname(path)) }),
  };
}

export function idOfChat(path: string): string | undefined {
  return stringIn(firstRecord<ChatRecord>(path)?.sessionId);
}

/** Returns the project that a folder of chats belongs to. */
export function directoryOf(chats: string): string | undefined {
  const root = join(chats, '../.project_root');
  return existsSync(root) ? readFileSync(root, 'utf8').trim() : undefined;
}

export const chatFormat: JsonlFormat<ChatRecord> = {
  conversation,
  messages: (record) => withTime(record.timestamp, parseMessages(record)),
  facts: ({ model, $set }) => ({ model, title: $set?.summary }),
};

/**
 * A message is written again whenever it changes. Each line is read as only what it adds to the
 * version before, so the log reads as a list that grows, and can be paged and followed.
 */
function* conversation(file: LineFile, from: number): Generator<Entry<ChatRecord>> {
  for (const { line, record } of everyLine<ChatRecord>(file, from)) {
    const earlier = record?.type === 'gemini' ? earlierVersion(file, record, line.offset) : [];
    yield {
      line,
      record,
      isRepeat: (said) => earlier.some((each) => isDeepStrictEqual(each, said)),
    };
  }
}

function earlierVersion(file: LineFile, { id }: ChatRecord, before: number): ParsedMessage[] {
  for (const line of file.backward(before)) {
    const record = parseLine<ChatRecord>(line);
    if (record?.id === id && record) return chatFormat.messages(record);
    if (record?.type === 'gemini' || record?.type === 'user') break;
  }
  return [];
}

function parseMessages({
  type,
  content,
  displayContent,
  toolCalls,
  $rewindTo,
}: ChatRecord): ParsedMessage[] {
  if ($rewindTo) return [{ role: 'system', text: 'Rewound to an earlier message' }];
  const text = textOf(displayContent ?? content, '').trim();
  if (type === 'gemini') {
    const calls = Array.isArray(toolCalls) ? toolCalls.filter(Boolean) : [];
    return [
      ...(text ? [{ role: 'assistant', text } as const] : []),
      ...calls.flatMap(callMessages),
    ];
  }
  if (!text || text.startsWith('<session_context>')) return [];
  if (type === 'user') return [{ role: 'user', text }];
  return [{ role: 'system', text, failed: type === 'error' || undefined }];
}

function callMessages({
  id = '',
  name = 'tool',
  args = {},
  status,
  result,
}: ToolCall): ParsedMessage[] {
  const added = stringIn(args?.new_string ?? args?.content);
  const diff =
    added &&
    stringIn(args.file_path) &&
    diffText(String(args.file_path), stringIn(args.old_string), added);
  const call = callMessage({ id, name }, args, diff);
  if (status !== 'success' && status !== 'error' && status !== 'cancelled') return [call];
  const { output, error } = result?.[0]?.functionResponse?.response ?? {};
  const text = (stringIn(output ?? error) ?? status).replace(/<\/?untrusted_context>/g, '').trim();
  return [call, { role: 'tool', resultOf: id, text, failed: status !== 'success' || undefined }];
}
