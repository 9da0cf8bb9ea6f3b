import { withTime, type ParsedMessage } from '../../shared/jsonl/jsonl-transcript.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { textOf } from '../../shared/messages/content.js';
import { resultText, toolCallMessage } from './call-text.js';
import { messageFrom, STOPPED_BY_HOOK, unpasted, withoutContext } from './user-text.js';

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
  attachment?: {
    type?: string;
    prompt?: unknown;
    commandMode?: string;
    origin?: { kind?: string };
  };
  operation?: string;
  content?: unknown;
  customTitle?: unknown;
  aiTitle?: unknown;
  lastPrompt?: unknown;
  permissionMode?: unknown;
  requestedModel?: unknown;
  /** This titles the conversation that has the record `leafUuid`, which is often in another file. */
  summary?: unknown;
  leafUuid?: unknown;
  error?: unknown;
  apiErrorStatus?: unknown;
  quotaLimits?: { resetsAt?: unknown };
  retryInMs?: unknown;
  /** A request to the model adds the messages in `tail` to those of the request `base`. */
  base?: unknown;
  tail?: unknown[];
  querySource?: unknown;
  interruptedMessageId?: unknown;
  /** This is added on reading, to the note that follows a denied call. */
  denial?: string;
  toolUseResult?: {
    agentId?: unknown;
    isAsync?: boolean;
    backgroundTaskId?: unknown;
    task_id?: unknown;
    task?: { task_id?: unknown; status?: unknown };
  };
  parentToolUseID?: unknown;
  data?: { agentId?: unknown; message?: ClaudeRecord };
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

/** A model that is asked to think aloud does so ahead of its reply. */
const THINKING = /^<thinking>.*?<\/thinking>\s*/s;

export function messagesIn(record: ClaudeRecord): ParsedMessage[] {
  if (record.isSidechain || record.isMeta) return [];
  return withTime(record.timestamp, parseMessages(record));
}

export function promptsIn(record: ClaudeRecord): string[] {
  if (record.type === 'queue-operation' && record.operation === 'enqueue') {
    return [textOf(record.content)];
  }
  if (record.isSidechain || record.isMeta) return [];
  // A text that was sent has arrived even if it looks like markup, and so is not shown whole.
  const text = unpasted(textOf(userContentOf(record)));
  return text ? [text] : [];
}

/** Tells whether a turn starts here, which is a point that a rewind can go back to. */
export function startsTurn(record: ClaudeRecord): boolean {
  return record.type === 'user' && messagesIn(record).some(({ role }) => role === 'user');
}

/** A message taken in mid-turn has no user record, only an attachment. */
export function userContentOf({ type, message, attachment }: ClaudeRecord): unknown {
  if (type === 'user') return message?.content;
  return attachment?.type === 'queued_command' ? attachment.prompt : undefined;
}

function parseMessages(record: ClaudeRecord): ParsedMessage[] {
  switch (record.type) {
    case 'user':
    case 'attachment':
      return userMessages(record, blocksOf(userContentOf(record)));
    case 'assistant':
      return blocksOf(record.message?.content).flatMap((block) => assistantMessages(record, block));
    case 'system':
      return systemMessages(record);
    default:
      return [];
  }
}

function systemMessages({ subtype, content }: ClaudeRecord): ParsedMessage[] {
  if (subtype === 'compact_boundary')
    return [{ role: 'system', text: 'Conversation compacted', compaction: true }];
  const text = stringIn(content) ?? '';
  return STOPPED_BY_HOOK.test(text) ? [{ role: 'system', text, failed: true }] : [];
}

function userMessages(record: ClaudeRecord, blocks: Block[]): ParsedMessage[] {
  const results = blocks
    .filter(({ type }) => type === 'tool_result')
    .map((block): ParsedMessage => ({
      role: 'tool',
      text: resultText(textOf(block.content)),
      resultOf: stringIn(block.tool_use_id) ?? '',
      failed: block.is_error === true || undefined,
    }));
  const origin = originOf(record);
  const parts = blocks.map((block) => withoutContext(textOf([block])));
  const text = unpasted(parts.filter(Boolean).join('\n'));
  // What was typed in a terminal is one string, and is a prompt even if it is all markup.
  const typed = origin === 'human' ? stringIn(userContentOf(record)) : undefined;
  const said = messageFrom(text || (typed ?? ''), origin);
  if (said?.role === 'user' && record.type === 'attachment') said.joins = true;
  return said ? [...results, said] : results;
}

function originOf({ origin, attachment, isCompactSummary }: ClaudeRecord): string | undefined {
  if (isCompactSummary) return 'compaction';
  const mode = attachment?.commandMode;
  return (origin ?? attachment?.origin)?.kind ?? (mode === 'prompt' ? undefined : mode);
}

function assistantMessages(record: ClaudeRecord, block: Block): ParsedMessage[] {
  const { id, name, input } = block;
  if (block.type === 'tool_use')
    return [toolCallMessage(stringIn(id) ?? '', stringIn(name) ?? 'tool', input ?? {})];
  const text = block.type === 'text' ? stringIn(block.text)?.replace(THINKING, '') : undefined;
  // Older versions record an empty answer in these words.
  if (!text?.trim() || text === '(no content)') return [];
  if (record.isApiErrorMessage) return [{ role: 'system', text, failed: true }];
  // Claude Code makes up a reply of its own to close a turn that was cut off.
  return [{ role: record.message?.model === '<synthetic>' ? 'system' : 'assistant', text }];
}

export function blocksOf(content: unknown): Block[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? (content as (Block | null)[]).filter((block) => !!block) : [];
}
