import { LIMITS, type Todo } from '#protocol';
import { snippet } from '#text';
import type { ParsedMessage } from '../jsonl/jsonl-transcript.js';
import { stringIn } from '../jsonl/line-file.js';

type Call = NonNullable<ParsedMessage['call']>;

/** Each agent has its own name for an item's words. */
const TEXT_FIELDS = ['content', 'subject', 'step', 'description'];
const DROPPED = new Set<unknown>(['cancelled', 'deleted']);
const MARKS = { pending: '☐', active: '▶', done: '☑' };

/** Reads any agent's list of todos. It returns nothing for what is not a list. */
export function todosIn(items: unknown): Todo[] | undefined {
  if (!Array.isArray(items)) return undefined;
  const todos = (items as (Record<string, unknown> | null)[]).flatMap((item) => {
    const text = TEXT_FIELDS.map((name) => stringIn(item?.[name])).find(Boolean);
    if (!text || DROPPED.has(item!.status)) return [];
    return { text: snippet(text), status: statusOf(item!.status) };
  });
  let excess = todos.length - LIMITS.todos;
  return todos.filter(({ status }) => status !== 'done' || excess-- <= 0).slice(0, LIMITS.todos);
}

/** Describes a call that sets the whole list, which thereby becomes the session's. */
export function todosMessage(call: Call, todos: Todo[]): ParsedMessage {
  const done = todos.filter(({ status }) => status === 'done').length;
  const lines = todos.map(({ text, status }) => `${MARKS[status]} ${text}`);
  const text = [`${call.name}: ${done}/${todos.length}`, ...lines].join('\n');
  return { role: 'tool', call: { ...call, kind: 'todos', todos }, text };
}

/** Describes a call that puts forward a plan, written in Markdown. */
export function planMessage(call: Call, plan: string): ParsedMessage {
  return { role: 'tool', call: { ...call, kind: 'plan' }, text: `${call.name}: ${plan.trim()}` };
}

function statusOf(status: unknown): Todo['status'] {
  if (status === 'completed') return 'done';
  return status === 'in_progress' || status === 'inProgress' ? 'active' : 'pending';
}
