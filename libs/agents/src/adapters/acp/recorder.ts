import type { SessionUpdate, ToolCallContent, ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { ParsedMessage } from '../../shared/jsonl/jsonl-transcript.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { todosIn } from '../../shared/messages/todos.js';
import { diffText, wholeWrite, type Writes } from '../../shared/messages/tool-text.js';
import type { LogRecord } from './log.js';

interface Call extends ToolCallUpdate {
  isRecorded?: boolean;
}

/** Turns a stream of chunks and amendments into whole messages, each written once. */
export class Recorder {
  private reply = '';
  private readonly calls = new Map<string, Call>();

  constructor(private readonly write: (said: ParsedMessage) => void) {}

  take(update: SessionUpdate): void {
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text')
      this.reply += update.content.text;
    if (update.sessionUpdate !== 'tool_call' && update.sessionUpdate !== 'tool_call_update') return;

    const call = this.amend(update);
    // A pending call's input may still be arriving.
    if (!call.status || call.status === 'pending') return;
    this.record(call);
    if (call.status === 'in_progress') return;
    this.calls.delete(call.toolCallId);
    const failed = call.status === 'failed' || undefined;
    this.say({
      role: 'tool',
      resultOf: call.toolCallId,
      text: textsIn(call.content).join('\n'),
      failed,
    });
  }

  /** Gives all that is known of the call. */
  asked(update: ToolCallUpdate): ToolCallUpdate {
    const call = this.amend(update);
    this.record(call);
    return call;
  }

  say(said: ParsedMessage): void {
    this.flush();
    this.write(said);
  }

  endTurn(): void {
    this.flush();
    this.calls.clear();
  }

  private flush(): void {
    if (this.reply.trim()) this.write({ role: 'assistant', text: this.reply });
    this.reply = '';
  }

  private amend(update: ToolCallUpdate): Call {
    const given = Object.entries(update).filter(
      ([, value]) => value !== null && value !== undefined,
    );
    const call = Object.assign(
      this.calls.get(update.toolCallId) ?? { ...update },
      Object.fromEntries(given),
    );
    this.calls.set(update.toolCallId, call);
    return call;
  }

  private record(call: Call): void {
    if (call.isRecorded) return;
    call.isRecorded = true;
    const name = call.kind ?? 'tool';
    const [diff] = diffsIn(call.content);
    const text = `${name}: ${diff ?? call.title ?? ''}`;
    this.say({
      role: 'tool',
      text,
      call: { id: call.toolCallId, name, kind: diff ? 'edit' : undefined },
    });
  }
}

/** Returns what an update says of the session, if it is about that and not the conversation. */
export function noteOf(update: SessionUpdate): LogRecord | undefined {
  switch (update.sessionUpdate) {
    case 'usage_update':
      return { context: { used: update.used, size: update.size } };
    case 'plan':
      return { todos: todosIn(update.entries) };
    case 'session_info_update':
      return update.title ? { title: update.title } : undefined;
    default:
      return undefined;
  }
}

/** An error's message may be only "Internal error", and its cause be in its data. */
export function errorText({ message, data }: Error & { data?: unknown }): string {
  const { details, message: inner } = (data ?? {}) as Record<string, unknown>;
  const cause = stringIn(details ?? inner ?? data);
  return cause && !message.includes(cause) ? `${message}: ${cause}` : message;
}

/** Returns everything that the agent says of a call, since approving it approves all of that. */
export function detailOf({ title, content, rawInput }: ToolCallUpdate): string {
  const input = rawInput === undefined ? [] : [JSON.stringify(rawInput, null, 2)];
  return [title, ...textsIn(content), ...diffsIn(content), ...input].filter(Boolean).join('\n\n');
}

/** A diff with no old text claims a new file. */
export function writesOf({ content }: ToolCallUpdate): Writes {
  return (content ?? []).flatMap((each) =>
    each.type === 'diff' && !each.oldText ? wholeWrite(each.path, each.newText) : [],
  );
}

function textsIn(content?: ToolCallContent[] | null): string[] {
  return (content ?? []).flatMap((each) =>
    each.type === 'content' && each.content.type === 'text' ? each.content.text : [],
  );
}

function diffsIn(content?: ToolCallContent[] | null): string[] {
  return (content ?? []).flatMap((each) =>
    each.type === 'diff' ? diffText(each.path, each.oldText ?? undefined, each.newText) : [],
  );
}
