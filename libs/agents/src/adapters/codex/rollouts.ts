import { join } from 'node:path';
import type { Layout } from '../../shared/jsonl/jsonl-store.js';
import {
  withTime,
  type JsonlFormat,
  type ParsedMessage,
} from '../../shared/jsonl/jsonl-transcript.js';
import { everyLine, firstRecord, stringIn } from '../../shared/jsonl/line-file.js';
import { textOf } from '../../shared/messages/content.js';
import { mainInput } from '../../shared/messages/tool-text.js';

export type TokenCounts = Record<string, unknown>;

export interface RolloutRecord {
  type?: string;
  timestamp?: string;
  payload?: {
    type?: string;
    id?: unknown;
    cwd?: unknown;
    model?: unknown;
    source?: unknown;
    git?: { branch?: unknown };
    item?: { type?: string; content?: unknown };
    message?: unknown;
    error?: { message?: unknown };
    name?: unknown;
    call_id?: unknown;
    arguments?: unknown;
    input?: unknown;
    output?: unknown;
    session_id?: unknown;
    parent_thread_id?: unknown;
    turn_id?: unknown;
    response_id?: unknown;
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
};

/** A subagent has a rollout like any thread's. Those are not sessions, and are added to `subagents`. */
export function rolloutLayout(root: string, subagents: Set<string>): Layout {
  return {
    folder: join(root, 'sessions'),
    depth: 3,
    name: /^rollout-.*\.jsonl$/,
    identify(path) {
      const { id, source } = firstRecord<RolloutRecord>(path)?.payload ?? {};
      if (typeof source !== 'object') return { localId: stringIn(id) };
      subagents.add(String(id));
      return {};
    },
  };
}

export const rolloutFormat: JsonlFormat<RolloutRecord> = {
  conversation: everyLine,
  messages: (record) => withTime(record.timestamp, parseMessages(record)),
  facts({ type, payload }) {
    if (type === 'session_meta' || type === 'turn_context')
      return { cwd: payload?.cwd, model: payload?.model, branch: payload?.git?.branch };
    if (type !== 'event_msg') return {};
    // Codex speaks between tool calls, so only its own mark ends a turn.
    return { isWorking: payload?.item?.type === 'AgentMessage' || TURN_MARKS[payload?.type ?? ''] };
  },
};

/** Words are taken from events, since the model's own items also hold what Codex injects. */
function parseMessages({ type, payload }: RolloutRecord): ParsedMessage[] {
  if (type === 'compacted')
    return [{ role: 'system', text: 'Conversation compacted', compaction: true }];
  const id = stringIn(payload?.call_id) ?? '';
  switch (payload?.type) {
    case 'item_completed': {
      const role = ({ UserMessage: 'user', AgentMessage: 'assistant' } as const)[
        payload.item?.type as 'UserMessage'
      ];
      const text = role && textOf(payload.item?.content).trim();
      return text ? [{ role, text }] : [];
    }
    case 'user_message':
    case 'agent_message':
      return [
        {
          role: payload.type === 'user_message' ? 'user' : 'assistant',
          text: textOf(payload.message).trim(),
        },
      ];
    case 'function_call':
    case 'custom_tool_call': {
      const name = stringIn(payload.name) ?? 'tool';
      return [
        {
          role: 'tool',
          call: { id, name },
          text: `${name}: ${inputOf(textOf(payload.arguments ?? payload.input))}`,
        },
      ];
    }
    case 'function_call_output':
    case 'custom_tool_call_output':
      return [{ role: 'tool', resultOf: id, text: textOf(payload.output) }];
    case 'turn_aborted':
      return [{ role: 'system', text: 'Interrupted' }];
    case 'task_complete':
      return payload.error
        ? [{ role: 'system', text: textOf(payload.error.message), failed: true }]
        : [];
    default:
      return [];
  }
}

function inputOf(text: string): string {
  try {
    const input = JSON.parse(text) as Record<string, unknown>;
    const [main, folder] = [mainInput(input) ?? text, stringIn(input.workdir)];
    // A patch's paths are relative to that folder, and the request to apply it does not name it.
    return folder && main.includes('*** Begin Patch')
      ? `cd ${JSON.stringify(folder)} && ${main}`
      : main;
  } catch {
    return text;
  }
}
