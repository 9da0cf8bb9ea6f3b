import type { Message } from '#protocol';
import type { ParsedMessage } from '../../shared/jsonl/jsonl-transcript.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { todosIn, todosMessage } from '../../shared/messages/todos.js';
import { callMessage, diffText } from '../../shared/messages/tool-text.js';
import type { Info, Part, Step } from './tables.js';

const ABORTED = 'MessageAbortedError';

/** Only what is final is given, so no message changes once shown. Its id starts with its step's. */
export function messagesIn({ id, at, info, parts }: Step): Message[] {
  const messages = parts.flatMap((each) =>
    parseMessages(each.part, info).map((said, index) => ({
      id: `${id}.${each.id}.${index}`,
      at: each.at,
      ...said,
    })),
  );
  // Calls run side by side, and are all made before the first has ended.
  const ordered = [
    ...messages.filter(({ resultOf }) => resultOf === undefined),
    ...messages.filter(({ resultOf }) => resultOf !== undefined),
  ];
  if (!info.error) return ordered;
  const { name, data } = info.error;
  const ending =
    name === ABORTED
      ? { text: 'Interrupted', interrupted: true }
      : { text: stringIn(data?.message) ?? stringIn(name) ?? 'Failed', failed: true };
  return [...ordered, { id: `${id}.error`, at, role: 'system', ...ending }];
}

export function stepIdOf(messageId: string): string {
  return messageId.split('.', 1)[0]!;
}

function parseMessages(part: Part, info: Info): ParsedMessage[] {
  if (part.type === 'tool') return callMessages(part);
  if (part.type === 'subtask') {
    const command = stringIn(part.command);
    return [
      { role: 'user', text: command ? `/${command}` : (stringIn(part.description) ?? 'subtask') },
    ];
  }
  const text = part.type === 'text' && !part.synthetic && stringIn(part.text)?.trim();
  if (!text) return [];
  if (info.role === 'user')
    return [{ role: 'user', text, ...(part.metadata?.joinsTurn && { joins: true }) }];
  if (!part.time?.end && !info.time?.completed) return [];
  return [
    info.summary === true
      ? { role: 'system', text, compaction: true }
      : { role: 'assistant', text },
  ];
}

function callMessages({ tool, callID, state }: Part): ParsedMessage[] {
  if (!state || state.status === 'pending') return [];
  const [id, name] = [stringIn(callID) ?? '', stringIn(tool) ?? 'tool'];
  const input = state.input ?? {};
  const [path, added] = [stringIn(input.filePath), stringIn(input.newString ?? input.content)];
  const diff = path && added && diffText(path, stringIn(input.oldString), added);
  const todos = name === 'todowrite' && todosIn(input.todos);
  const call = todos ? todosMessage({ id, name }, todos) : callMessage({ id, name }, input, diff);
  if (state.status === 'running') return [call];
  const text = stringIn(state.output ?? state.error) ?? '';
  return [
    call,
    { role: 'tool', resultOf: id, text, failed: state.status === 'error' || undefined },
  ];
}
