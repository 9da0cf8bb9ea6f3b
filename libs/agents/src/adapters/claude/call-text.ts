import type { ParsedMessage } from '../../shared/jsonl/jsonl-transcript.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { planMessage, todosIn, todosMessage } from '../../shared/messages/todos.js';
import { callMessage, diffText } from '../../shared/messages/tool-text.js';
import { element, withoutContext } from './user-text.js';

type Input = Record<string, unknown>;

/** These tools have no one input that says what a call does. */
const DESCRIPTIONS: Record<string, (input: Input) => unknown[]> = {
  TaskCreate: ({ subject }) => [subject],
  TaskUpdate: ({ taskId, subject, status }) => [
    `#${String(taskId)}`,
    subject,
    stringIn(status)?.replace('_', ' '),
  ],
  TaskGet: ({ taskId }) => [`#${String(taskId)}`],
  TaskOutput: ({ task_id }) => [task_id],
  TaskStop: ({ task_id }) => [task_id],
  Skill: ({ skill, args }) => [skill, args],
  AskUserQuestion: ({ questions }) => listIn(questions).map(({ question }) => question),
};

export function toolCallMessage(id: string, name: string, input: Input): ParsedMessage {
  const todos = name === 'TodoWrite' && todosIn(input.todos);
  if (todos) return todosMessage({ id, name }, todos);
  const plan = /^exit_?plan_?mode$/i.test(name) && stringIn(input.plan);
  if (plan) return planMessage({ id, name }, plan);
  const words = Object.hasOwn(DESCRIPTIONS, name)
    ? DESCRIPTIONS[name]!(input).filter(stringIn)
    : [];
  if (words.length > 0)
    return { role: 'tool', call: { id, name }, text: `${name}: ${words.join(' ')}` };
  const kind = name === 'Agent' || name === 'Task' ? 'subagent' : undefined;
  const diff = name === 'MultiEdit' ? diffOfEdits(input) : diffOf(name, input);
  return callMessage({ id, name, kind }, input, diff);
}

/** Returns a tool's result without the markup that is meant for the model. */
export function resultText(written: string): string {
  const text = withoutContext(written);
  if (text.startsWith('<retrieval_status>'))
    return `${/<status>(\w+)</.exec(text)?.[1] ?? ''}\n${element(text, 'output')}`.trim();
  const wrapper = /^<(tool_use_error|persisted-output)>/.exec(text)?.[1];
  return (wrapper && element(text, wrapper)) || text;
}

export function diffOf(
  tool: string,
  { file_path, content, old_string, new_string }: Input,
): string | undefined {
  if (tool === 'Write') return diffText(String(file_path), undefined, String(content));
  if (tool === 'Edit') return diffText(String(file_path), String(old_string), String(new_string));
  return undefined;
}

function diffOfEdits({ file_path, edits }: Input): string {
  const hunks = listIn(edits).map((edit) => diffOf('Edit', { ...edit, file_path: '' }));
  return String(file_path) + hunks.join('\n');
}

function listIn(value: unknown): Input[] {
  return Array.isArray(value) ? (value as (Input | null)[]).filter((item) => !!item) : [];
}
