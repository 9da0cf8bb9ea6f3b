import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { snippet } from '#text';
import { openFile, type Bytes } from '../../shared/jsonl/bytes.js';
import type { Layout } from '../../shared/jsonl/jsonl-store.js';
import {
  withTime,
  type Entry,
  type Facts,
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
import { apiProblem } from '../../shared/messages/api-errors.js';
import { textOf } from '../../shared/messages/content.js';
import { todosIn, todosMessage } from '../../shared/messages/todos.js';
import { callMessage, diffText } from '../../shared/messages/tool-text.js';
import { directoryByHash, isWholeChat, openWholeChat } from './whole-chat.js';

interface ToolCall {
  id?: string;
  name?: string;
  args?: Record<string, unknown>;
  status?: string;
  result?: { functionResponse?: { response?: { output?: unknown; error?: unknown } } }[];
}

export interface ChatRecord {
  sessionId?: unknown;
  kind?: unknown;
  summary?: unknown;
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

/** Gemini adds these to what a person typed: a hook's output, its own notes, and the files that were named. */
const ADDED =
  /<(hook_context|system_note)>[^]*?<\/\1>|\n--- Content from referenced files ---[^]*|^<session_context>[^]*|^System: Please continue\.$|^User has manually exited Plan Mode\. Switching to .*$/g;
/** Gemini tells the model of a `!` command in the person's name. */
const SHELL_COMMAND =
  /^I ran the following shell command:\n```sh\n([^]*?)\n```\n\nThis produced the following result:\n```\n([^]*)```$/;

export const MODEL_SET = /^Model set to (\S+)/;
export const MODEL_REFUSED = /^Invalid model "/;

export function chatLayout(folder: string): Layout {
  return {
    folder: join(folder, 'tmp'),
    depth: 2,
    name: /^session-.*\.jsonl?$/,
    // The name has only the start of the id, and no record names the directory.
    identify(path) {
      const { localId, cwd, isSubagent } = identifyChat(path);
      return isSubagent ? {} : { localId, cwd };
    },
  };
}

export function identifyChat(path: string): { localId?: string; cwd?: string; isSubagent?: true } {
  const { sessionId, kind } = firstRecord<ChatRecord>(path, open) ?? {};
  const project = dirname(dirname(path));
  return {
    localId: stringIn(sessionId),
    cwd:
      directoryOf(dirname(path)) ??
      directoryByHash(basename(project), path, join(project, '../..')),
    isSubagent: kind === 'subagent' || undefined,
  };
}

export function idOfChat(path: string): string | undefined {
  return stringIn(firstRecord<ChatRecord>(path, open)?.sessionId);
}

/** Returns the project that a folder of chats belongs to. */
export function directoryOf(chats: string): string | undefined {
  const root = join(chats, '../.project_root');
  return existsSync(root) ? readFileSync(root, 'utf8').trim() : undefined;
}

export const chatFormat: JsonlFormat<ChatRecord> = {
  todosMark: 'write_todos',
  open,
  conversation,
  messages: (record) => withTime(record.timestamp, parseMessages(record)),
  prompts: ({ type, content, displayContent }) =>
    type === 'user' ? [textOf(displayContent ?? content, '')].filter(Boolean) : [],
  facts,
};

/** Returns what Gemini has noted in its own name since the mark, such as a command's result. */
export function noticesSince(path: string, mark: number): { type: string; text: string }[] {
  const notices = (file: LineFile): { type: string; text: string }[] =>
    [...file.forward(mark)].flatMap((line) => {
      const { type, content } = parseLine<ChatRecord>(line) ?? {};
      return type === 'info' || type === 'error' ? { type, text: textOf(content, '') } : [];
    });
  return LineFile.read(path, notices, open);
}

/** A model's name that was turned down is no failure of the session's work. */
function isFailure({ type, content }: ChatRecord): boolean {
  return type === 'error' && !MODEL_REFUSED.test(textOf(content, ''));
}

function open(path: string): Bytes {
  return isWholeChat(path) ? openWholeChat(path) : openFile(path);
}

function facts(record: ChatRecord): Facts {
  const { type, timestamp = '', content, model, summary, $set, toolCalls } = record;
  if (record.$rewindTo) return { isWorking: false };
  const chosen = type === 'info' ? MODEL_SET.exec(textOf(content, ''))?.[1] : undefined;
  const found = { model: chosen ?? model, title: $set?.summary ?? summary };
  if (isFailure(record))
    return { ...found, problem: apiProblem(textOf(content, ''), Date.parse(timestamp)) };
  // A call that is refused ends the turn.
  const last = Array.isArray(toolCalls) ? toolCalls.at(-1) : undefined;
  const reason = last?.status === 'cancelled' && stringIn(responseOf(last).error);
  return reason && /\bdenied\b/i.test(reason)
    ? { ...found, problem: { kind: 'failed', text: snippet(reason) } }
    : found;
}

function responseOf({ result }: ToolCall): { output?: unknown; error?: unknown } {
  return result?.[0]?.functionResponse?.response ?? {};
}

/**
 * A message is written again whenever it changes. Each line is read as only what it adds to the
 * version before, so the log reads as a list that grows, and can be paged and followed.
 */
function* conversation(file: LineFile, from: number): Generator<Entry<ChatRecord>> {
  for (let end = from; end > 0;) {
    const [line] = file.backward(end);
    if (!line) return;
    const record = parseLine<ChatRecord>(line);
    const earlier = record?.type === 'gemini' ? earlierVersion(file, record, line.offset) : [];
    yield {
      line,
      record,
      isRepeat: (said) => earlier.some((each) => isDeepStrictEqual(each, said)),
    };
    end = rewoundFrom(file, stringIn(record?.$rewindTo), line.offset) ?? line.offset;
  }
}

/**
 * Returns where the turns start that a person's rewind took back. Gemini also rewinds by itself over
 * a turn that failed or was cancelled. That one has no answer, and stays so that its ending shows.
 */
function rewoundFrom(file: LineFile, id: string | undefined, before: number): number | undefined {
  if (!id) return undefined;
  let [hasAnswer, endsTurn] = [false, true];
  for (const { line, record = {} } of everyLine<ChatRecord>(file, before)) {
    for (const { role, failed, interrupted } of parseMessages(record).reverse()) {
      hasAnswer ||= endsTurn && role === 'assistant';
      if (role !== 'system' || failed || interrupted) endsTurn = role === 'user';
    }
    if (record.id === id) return hasAnswer && record.type === 'user' ? line.offset : undefined;
  }
  return undefined;
}

function earlierVersion(file: LineFile, { id }: ChatRecord, before: number): ParsedMessage[] {
  for (const line of file.backward(before)) {
    const record = parseLine<ChatRecord>(line);
    if (record?.id === id && record) return chatFormat.messages(record);
    if (record?.type === 'gemini' || record?.type === 'user') break;
  }
  return [];
}

function parseMessages(record: ChatRecord): ParsedMessage[] {
  const { type, content, displayContent, toolCalls } = record;
  const text = textOf(displayContent ?? content, '').trim();
  if (type === 'gemini') {
    const calls = Array.isArray(toolCalls) ? toolCalls.filter(Boolean) : [];
    return [
      ...(text ? [{ role: 'assistant', text } as const] : []),
      ...calls.flatMap(callMessages),
    ];
  }
  if (type === 'user') {
    const [, command, output] = SHELL_COMMAND.exec(text) ?? [];
    if (command) return [{ role: 'system', text: `! ${command}\n${output}`.trim() }];
    const typed = text.replace(ADDED, '').trim();
    return typed ? [{ role: 'user', text: typed }] : [];
  }
  if (!text) return [];
  const interrupted = /^(Request cancelled|User cancelled the request)/.test(text) || undefined;
  return [{ role: 'system', text, failed: isFailure(record) || undefined, interrupted }];
}

function callMessages(toolCall: ToolCall): ParsedMessage[] {
  const { id = '', name = 'tool', args = {}, status } = toolCall;
  const added = stringIn(args?.new_string ?? args?.content);
  const diff =
    added &&
    stringIn(args.file_path) &&
    diffText(String(args.file_path), stringIn(args.old_string), added);
  const todos = name === 'write_todos' && todosIn(args?.todos);
  const call = todos ? todosMessage({ id, name }, todos) : callMessage({ id, name }, args, diff);
  if (status !== 'success' && status !== 'error' && status !== 'cancelled') return [call];
  const { output, error } = responseOf(toolCall);
  const text = (stringIn(output ?? error) ?? status).replace(/<\/?untrusted_context>/g, '').trim();
  return [call, { role: 'tool', resultOf: id, text, failed: status !== 'success' || undefined }];
}
