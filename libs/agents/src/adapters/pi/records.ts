import {
  withTime,
  type Entry,
  type Facts,
  type ParsedMessage,
} from '../../shared/jsonl/jsonl-transcript.js';
import { firstRecord, LineFile, parseLine, stringIn } from '../../shared/jsonl/line-file.js';
import { apiProblem } from '../../shared/messages/api-errors.js';
import { textOf } from '../../shared/messages/content.js';
import { callMessage, diffText } from '../../shared/messages/tool-text.js';

export type JsonObject = Record<string, unknown>;

export const FORMAT_VERSION = 3;

/** Pi replaces `/skill:NAME` with the whole skill, and leaves the person's words after it. */
const SKILL = /^<skill name="([^"]+)"[^>]*>\n[^]*?\n<\/skill>\s*/;

export function objectIn(value: unknown): JsonObject {
  return typeof value === 'object' && value !== null ? (value as JsonObject) : {};
}

function listIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.map(objectIn) : [];
}

export function identify(path: string): { localId?: string; cwd?: string } {
  const header = firstRecord<JsonObject>(path);
  if (header?.type !== 'session') return {};
  const { id, cwd, version = 1 } = header;
  if (typeof version !== 'number' || version > FORMAT_VERSION)
    throw new Error(`${path} has the unknown format version ${JSON.stringify(version)}`);
  return { localId: /^[\w.-]{1,128}$/.exec(stringIn(id) ?? '')?.[0], cwd: stringIn(cwd) };
}

/** Only the entry before a prompt tells whether it joined a turn, so that is noted on its record here. */
export function* conversation(file: LineFile, from: number): Generator<Entry<JsonObject>> {
  let prompt: Entry<JsonObject> | undefined;
  for (const entry of branch(file, from)) {
    if (prompt) yield { ...prompt, record: { ...prompt.record, joins: joins(prompt, entry) } };
    prompt = objectIn(entry.record?.message).role === 'user' ? entry : undefined;
    if (!prompt) yield entry;
  }
  if (prompt) yield prompt;
}

/** A message has the time at which it was queued, and an entry the time at which it was written. */
function joins({ record: prompt }: Entry<JsonObject>, { record }: Entry<JsonObject>): boolean {
  const queuedAt = Number(objectIn(prompt?.message).timestamp);
  const isMidTurn = ['toolResult', 'user'].includes(String(objectIn(record?.message).role));
  return isMidTurn && queuedAt <= Date.parse(String(record?.timestamp));
}

/** Entries form a tree, and the conversation is the way from the newest one to the root. */
function* branch(file: LineFile, from: number): Generator<Entry<JsonObject>> {
  let parent: string | undefined;
  for (const line of file.backward(from)) {
    const record = parseLine<JsonObject>(line);
    // An unreadable line may be the parent, and waiting for it would hide all that came before.
    if (record && parent !== undefined && record.id !== parent) continue;
    yield { line, record };
    if (record?.parentId === null) return;
    parent = stringIn(record?.parentId);
  }
}

export function messages(record: JsonObject): ParsedMessage[] {
  const said = withTime(record.timestamp, parseMessages(record));
  return record.joins === true ? said.map((prompt) => ({ ...prompt, joins: true })) : said;
}

export function prompts(record: JsonObject): string[] {
  const { role, content } = objectIn(record.message);
  return role === 'user' ? [textOf(content)] : [];
}

function parseMessages({ type, message, summary, content, display }: JsonObject): ParsedMessage[] {
  switch (type) {
    case 'message':
      return messagesOfRole(objectIn(message));
    case 'compaction':
      return [{ role: 'system', text: textOf(summary), compaction: true }];
    case 'branch_summary':
      return [{ role: 'system', text: textOf(summary) }];
    case 'custom_message':
      return display ? [{ role: 'system', text: textOf(content) }] : [];
    default:
      return [];
  }
}

function messagesOfRole(message: JsonObject): ParsedMessage[] {
  const { role, content } = message;
  switch (role) {
    case 'user':
      return [{ role, text: textOf(content).replace(SKILL, '/skill:$1 ') }];
    case 'assistant':
      return [...listIn(content).flatMap(blockMessages), ...earlyEnd(message)];
    case 'toolResult':
      return [
        {
          role: 'tool',
          text: textOf(content),
          resultOf: stringIn(message.toolCallId),
          failed: message.isError === true || undefined,
        },
      ];
    case 'bashExecution':
      return [{ role: 'system', text: `! ${textOf(message.command)}\n${textOf(message.output)}` }];
    default:
      return [];
  }
}

function blockMessages(block: JsonObject): ParsedMessage[] {
  const text = block.type === 'text' && stringIn(block.text);
  if (text) return [{ role: 'assistant', text }];
  const [id, name] = [stringIn(block.id), stringIn(block.name)];
  if (block.type !== 'toolCall' || !id || !name) return [];
  const input = objectIn(block.arguments);
  return [callMessage({ id, name }, input, diffIn(name, input))];
}

function diffIn(tool: string, input: JsonObject): string | undefined {
  const path = stringIn(input.path);
  if (path && tool === 'write') return diffText(path, undefined, textOf(input.content));
  if (!path || tool !== 'edit') return undefined;
  const edits = Array.isArray(input.edits) ? listIn(input.edits) : [input];
  return edits.reduce(
    (above, { oldText, newText }) => diffText(above, stringIn(oldText), textOf(newText)),
    path,
  );
}

export function earlyEnd({ stopReason, errorMessage }: JsonObject): ParsedMessage[] {
  if (stopReason !== 'error' && stopReason !== 'aborted') return [];
  const text = stringIn(errorMessage) ?? `Request ${stopReason}`;
  return [
    {
      role: 'system',
      text,
      ...(stopReason === 'error' ? { failed: true } : { interrupted: true }),
    },
  ];
}

export function facts(record: JsonObject): Facts {
  if (record.type === 'session_info') return { ownTitle: record.name };
  const source = record.type === 'model_change' ? record : objectIn(record.message);
  const [provider, model] = [stringIn(source.provider), stringIn(source.modelId ?? source.model)];
  const error = source.stopReason === 'error' && stringIn(source.errorMessage);
  return {
    model: provider && model && `${provider}/${model}`,
    problem: error ? apiProblem(error, Date.parse(String(record.timestamp))) : undefined,
  };
}
