import {
  withTime,
  type Entry,
  type Facts,
  type JsonlFormat,
  type ParsedMessage,
} from '../../shared/jsonl/jsonl-transcript.js';
import { everyLine, stringIn, type LineFile } from '../../shared/jsonl/line-file.js';
import { countIn, textOf } from '../../shared/messages/content.js';
import { todosIn, todosMessage } from '../../shared/messages/todos.js';
import { mainInput } from '../../shared/messages/tool-text.js';
import { problemOf, resetBefore, type TurnError } from './problems.js';
import { openRollout, prepareRollout } from './rollout-files.js';
import type { RateLimits } from './quotas.js';

export type TokenCounts = Record<string, unknown>;

export interface RolloutRecord {
  type?: string;
  timestamp?: string;
  payload?: {
    type?: string;
    id?: unknown;
    role?: unknown;
    content?: unknown;
    cwd?: unknown;
    model?: unknown;
    thread_name?: unknown;
    num_turns?: unknown;
    git?: { branch?: unknown };
    /** Codex does not record `joins`, which is added when the item is read. */
    item?: { type?: string; content?: unknown; text?: unknown; joins?: true };
    message?: unknown;
    images?: unknown[] | null;
    local_images?: unknown[] | null;
    error?: TurnError | null;
    name?: unknown;
    call_id?: unknown;
    arguments?: unknown;
    input?: unknown;
    output?: unknown;
    action?: Record<string, unknown> | null;
    turn_id?: unknown;
    response_id?: unknown;
    forked_from_id?: unknown;
    thread_settings?: { service_tier?: unknown; model?: unknown };
    rate_limits?: RateLimits | null;
    usage?: TokenCounts;
    info?: {
      total_token_usage?: TokenCounts;
      last_token_usage?: TokenCounts;
      model_context_window?: unknown;
    } | null;
  };
}

const TURN_MARKS: Record<string, boolean> = {
  task_started: true,
  task_complete: false,
  turn_aborted: false,
  thread_rolled_back: false,
};

const ITEM_ROLES: Record<string, 'user' | 'assistant' | undefined> = {
  UserMessage: 'user',
  AgentMessage: 'assistant',
  // In plan mode, the plan is the answer.
  Plan: 'assistant',
};
/** An editor or the desktop app puts open files and attachments before the person's words. */
const EDITOR_CONTEXT =
  /^(?:# (?:Context from my IDE|Files mentioned by|Selected text|In app browser|Diff comments)[^]*?\n)?## My request(?: for Codex)?:/;
const INJECTED = /^(<(environment_context|user_instructions)>|# AGENTS\.md instructions)/;

export const rolloutFormat: JsonlFormat<RolloutRecord> = {
  todosMark: 'update_plan',
  open: openRollout,
  prepare: prepareRollout,
  conversation,
  messages: (record) => withTime(record.timestamp, parseMessages(record)),
  prompts,
  facts,
};

/** Older versions rewind with a record that takes back the last few turns. */
function* conversation(file: LineFile, from: number): Generator<Entry<RolloutRecord>> {
  let takenBack = 0;
  for (const { line, record } of everyLine<RolloutRecord>(file, from)) {
    const { type, num_turns: turns, turn_id: turn, error, item } = record?.payload ?? {};
    if (error?.message) error.resetsAt = resetBefore(file, line.offset);
    if (item?.type === 'UserMessage' && isMidTurn(file, line.offset, turn)) item.joins = true;
    if (takenBack === 0) yield { line, record };
    else if (record && parseMessages(record)[0]?.role === 'user') takenBack--;
    if (type === 'thread_rolled_back') takenBack += countIn(turns);
  }
}

/** Tells whether this turn had said or called anything before the offset. */
function isMidTurn(file: LineFile, offset: number, turn: unknown): boolean {
  for (const { record = {} } of turn ? everyLine<RolloutRecord>(file, offset) : []) {
    const { type = '', turn_id: own = turn } = record.payload ?? {};
    if (type in TURN_MARKS || own !== turn) return false;
    if (parseMessages(record).some(({ role }) => role !== 'system')) return true;
  }
  return false;
}

function prompts({ payload }: RolloutRecord): string[] {
  if (payload?.type === 'user_message') return [textOf(payload.message)];
  return payload?.item?.type === 'UserMessage' ? [textOf(payload.item.content)] : [];
}

function facts(record: RolloutRecord): Facts {
  const { type, timestamp = '', payload = {} } = record;
  if (type === 'session_meta' || type === 'turn_context')
    return { cwd: payload?.cwd, model: payload?.model, branch: payload?.git?.branch };
  if (payload?.thread_settings) return { model: payload.thread_settings.model };
  if (type === 'message')
    return { cwd: /(?:<cwd>|Current working directory: )([^<\n]+)/.exec(bareText(record))?.[1] };
  if (stringIn(payload?.output)?.match(/^(\w+ ){1,3}rejected by user/))
    return { problem: { kind: 'failed', text: String(payload.output).slice(0, 200) } };
  if (type !== 'event_msg' || !payload) return {};
  const error = payload.type === 'task_complete' ? payload.error : undefined;
  return {
    // Codex speaks between tool calls, so only its own mark ends a turn.
    isWorking: !!ITEM_ROLES[payload.item?.type ?? ''] || TURN_MARKS[payload.type ?? ''],
    title: payload.thread_name,
    problem: error ? problemOf(error, Date.parse(timestamp)) : undefined,
  };
}

/** Words are taken from events, since the model's own items also hold what Codex injects. */
function parseMessages(record: RolloutRecord): ParsedMessage[] {
  // The earliest versions wrote only the model's items, with no envelope.
  const { type, payload = record as RolloutRecord['payload'] } = record;
  if (type === 'message' && !INJECTED.test(bareText(record)))
    return words(payload?.role === 'user' ? 'user' : 'assistant', bareText(record));
  if (type === 'compacted')
    return [{ role: 'system', text: 'Conversation compacted', compaction: true }];
  const id = stringIn(payload?.call_id) ?? '';
  switch (payload?.type) {
    case 'item_completed': {
      const role = ITEM_ROLES[payload.item?.type ?? ''];
      const said = role ? words(role, textOf(payload.item?.content ?? payload.item?.text)) : [];
      return payload.item?.joins ? said.map((each) => ({ ...each, joins: true })) : said;
    }
    case 'user_message': {
      const hasImage = payload.images?.length || payload.local_images?.length;
      return words('user', textOf(payload.message).trim() || (hasImage ? '[image]' : ''));
    }
    case 'agent_message':
      return words('assistant', textOf(payload.message));
    case 'function_call':
    case 'custom_tool_call':
      return [
        callOf(id, stringIn(payload.name) ?? 'tool', textOf(payload.arguments ?? payload.input)),
      ];
    case 'local_shell_call':
      return [callOf(id, 'shell', JSON.stringify(payload.action ?? {}))];
    case 'function_call_output':
    case 'custom_tool_call_output':
      return [{ role: 'tool', resultOf: id, text: outputOf(textOf(payload.output)) }];
    case 'turn_aborted':
      return [{ role: 'system', text: 'Interrupted', interrupted: true }];
    case 'task_complete':
      return payload.error
        ? [{ role: 'system', text: textOf(payload.error.message), failed: true }]
        : [];
    default:
      return [];
  }
}

function words(role: 'user' | 'assistant', said: string): ParsedMessage[] {
  const own = role === 'user' && said.trim().replace(EDITOR_CONTEXT, '').trim();
  const text = own || said.trim();
  return text ? [{ role, text }] : [];
}

function bareText(record: object): string {
  return textOf((record as { content?: unknown }).content).trim();
}

function callOf(id: string, name: string, text: string): ParsedMessage {
  const input = objectIn(text);
  const todos = name === 'update_plan' && todosIn(input?.plan);
  if (todos) return todosMessage({ id, name }, todos);
  const main = commandIn(input?.command) ?? mainInput(input) ?? text;
  const folder = stringIn(input?.workdir);
  // A patch's paths are relative to that folder, and the request to apply it does not name it.
  const shown =
    folder && main.includes('*** Begin Patch') ? `cd ${JSON.stringify(folder)} && ${main}` : main;
  return { role: 'tool', call: { id, name }, text: `${name}: ${shown}` };
}

/** Older versions give a command as its words, which mostly hand a script to a shell. */
function commandIn(command: unknown): string | undefined {
  if (!Array.isArray(command)) return undefined;
  const isScript =
    command.length === 3 && /^(\S*\/)?(ba|z)?sh -l?c$/.test(command.slice(0, 2).join(' '));
  return command.slice(isScript ? 2 : 0).join(' ');
}

/** Older versions wrap a command's output in JSON. */
function outputOf(text: string): string {
  const output = text.startsWith('{"output":') ? objectIn(text)?.output : undefined;
  return typeof output === 'string' ? output : text;
}

function objectIn(json: string): Record<string, unknown> | undefined {
  try {
    return (JSON.parse(json) as Record<string, unknown> | null) ?? undefined;
  } catch {
    return undefined;
  }
}
