import { withTime, type Facts, type ParsedMessage } from '../../shared/jsonl/jsonl-transcript.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { textOf } from '../../shared/messages/content.js';
import { callMessage, diffText } from '../../shared/messages/tool-text.js';

/** A transcript is not our file, so any member of a line may be missing or of another type. */
export interface ClaudeRecord {
  type?: string;
  subtype?: string;
  uuid?: string;
  parentUuid?: string | null;
  timestamp?: string;
  cwd?: unknown;
  gitBranch?: unknown;
  entrypoint?: unknown;
  isSidechain?: boolean;
  isMeta?: boolean;
  isCompactSummary?: boolean;
  isApiErrorMessage?: boolean;
  origin?: { kind?: string };
  sessionId?: unknown;
  /** This is set on a response that a fork has copied. */
  requestSessionId?: unknown;
  message?: { id?: unknown; content?: unknown; model?: unknown; usage?: Record<string, unknown> };
  attachment?: { type?: string; prompt?: unknown; commandMode?: string };
  operation?: string;
  content?: unknown;
  customTitle?: unknown;
  aiTitle?: unknown;
  lastPrompt?: unknown;
  permissionMode?: unknown;
  requestedModel?: unknown;
}

export interface Block {
  type?: string;
  text?: unknown;
  id?: unknown;
  name?: unknown;
  input?: Record<string, unknown>;
  tool_use_id?: unknown;
  content?: unknown;
  is_error?: boolean;
}

/** Claude Code files these as the user's words, though no person said them to the model. */
const HARNESS_TEXT =
  /^(<(command-(name|message)|local-command-\w+|bash-(input|stdout|stderr)|task-notification|system-reminder)>|\[Request interrupted by user)/;
const PASTE_TAG = /\n*<\/?pasted_content id="\w+">\n?/g;

export function messagesIn(record: ClaudeRecord): ParsedMessage[] {
  if (record.isSidechain || record.isMeta) return [];
  return withTime(record.timestamp, parseMessages(record));
}

export function promptsIn(record: ClaudeRecord): string[] {
  if (record.type === 'queue-operation' && record.operation === 'enqueue') {
    return [textOf(record.content)];
  }
  return messagesIn(record).flatMap(({ role, text }) => (role === 'user' ? [text] : []));
}

/** Tells whether a turn starts here, which is a point that a rewind can go back to. */
export function startsTurn(record: ClaudeRecord): boolean {
  return record.type === 'user' && messagesIn(record).some(({ role }) => role === 'user');
}

export function factsIn(record: ClaudeRecord): Facts {
  if (record.isSidechain) return {};
  const { cwd, entrypoint, lastPrompt, message } = record;
  return {
    cwd,
    entrypoint,
    lastPrompt,
    title: record.aiTitle,
    ownTitle: record.customTitle,
    branch: record.gitBranch,
    mode: record.permissionMode,
    model: message?.model === '<synthetic>' ? undefined : (record.requestedModel ?? message?.model),
  };
}

function parseMessages(record: ClaudeRecord): ParsedMessage[] {
  switch (record.type) {
    case 'user':
      return userMessages(record, record.message?.content);
    case 'assistant':
      return blocksOf(record.message?.content).flatMap((block) => assistantMessages(record, block));
    case 'attachment':
      // A message taken in mid-turn has no user record.
      return record.attachment?.type === 'queued_command'
        ? userMessages(record, record.attachment.prompt)
        : [];
    case 'system':
      return record.subtype === 'compact_boundary'
        ? [{ role: 'system', text: 'Conversation compacted', compaction: true }]
        : [];
    default:
      return [];
  }
}

function userMessages(record: ClaudeRecord, content: unknown): ParsedMessage[] {
  const results = blocksOf(content)
    .filter(({ type }) => type === 'tool_result')
    .map((block): ParsedMessage => ({
      role: 'tool',
      text: textOf(block.content),
      resultOf: stringIn(block.tool_use_id) ?? '',
      failed: block.is_error === true || undefined,
    }));
  const text = textOf(content).replace(PASTE_TAG, '\n').trim();
  if (!text) return results;

  const origin = record.origin?.kind;
  if (origin === 'human' && !/^<(command|bash)-/.test(text)) {
    return [...results, { role: 'user', text }];
  }
  if (HARNESS_TEXT.test(text)) return [...results, { role: 'system', text: untagged(text) }];
  return [...results, { role: record.isCompactSummary || origin ? 'system' : 'user', text }];
}

function assistantMessages(record: ClaudeRecord, block: Block): ParsedMessage[] {
  if (block.type === 'tool_use') return [toolCall(block)];
  const text = block.type === 'text' ? stringIn(block.text) : undefined;
  if (!text?.trim()) return [];
  if (record.isApiErrorMessage) return [{ role: 'system', text, failed: true }];
  // Claude Code makes up a reply of its own to close a turn that was cut off.
  return [{ role: record.message?.model === '<synthetic>' ? 'system' : 'assistant', text }];
}

function toolCall({ id, name: given, input = {} }: Block): ParsedMessage {
  const name = stringIn(given) ?? 'tool';
  const kind = name === 'Agent' || name === 'Task' ? 'subagent' : undefined;
  return callMessage({ id: stringIn(id) ?? '', name, kind }, input, diffOf(name, input ?? {}));
}

export function diffOf(
  tool: string,
  { file_path, content, old_string, new_string }: Record<string, unknown>,
): string | undefined {
  if (tool === 'Write') return diffText(String(file_path), undefined, String(content));
  if (tool === 'Edit') return diffText(String(file_path), String(old_string), String(new_string));
  return undefined;
}

function untagged(text: string): string {
  return text
    .replace(/<command-message>[^<]*<\/command-message>/, '')
    .replace('<bash-input>', '! ')
    .replace(/<\/?[a-z-]+> */g, '')
    .trim();
}

export function blocksOf(content: unknown): Block[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? (content as (Block | null)[]).filter((block) => !!block) : [];
}
