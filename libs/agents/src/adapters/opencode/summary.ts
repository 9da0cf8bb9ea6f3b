import type { Message, Problem, Todo } from '#protocol';
import { snippet } from '#text';
import { stringIn } from '../../shared/jsonl/line-file.js';
import type { Summary } from '../../shared/jsonl/summary.js';
import { apiProblem } from '../../shared/messages/api-errors.js';
import { todosIn } from '../../shared/messages/todos.js';
import { cursorAt, unseen } from './cursor.js';
import { messagesIn } from './messages.js';
import type { SessionRow, Step, Tables } from './tables.js';

/** However long a turn has run, a summary reads no more than this. */
const MOST_STEPS = 200;
const PLACEHOLDER_TITLE = /^(New|Child) session - \d{4}-/;
/** Only a live session shows its todos, so those of one that has long been still are not kept. */
const TODOS_KEPT_MS = 7 * 24 * 3_600_000;
const REFUSED = 'user rejected';

/** Reads back to the last prompt, or only to where `previous` had got. */
export function summarize(tables: Tables, session: SessionRow, previous?: Summary): Summary {
  const steps: Step[] = [];
  const messages: Message[] = [];
  let older: Summary | undefined;
  for (const step of tables.backward(session.id)) {
    steps.push(step);
    messages.unshift(...messagesIn(step));
    const isAtCursor = !!previous?.cursor.startsWith(`${step.id}.`);
    if (isAtCursor) older = previous;
    // A prompt that joined the turn is deleted if the turn stops before reading it.
    const isCaughtUp = isAtCursor && unseen(previous!.cursor, messages);
    if (isCaughtUp || messages.some(beginsTurn) || steps.length === MOST_STEPS) break;
  }

  const prompt = messages.findLast(beginsTurn);
  const turn = messages.slice(prompt ? messages.indexOf(prompt) : 0);
  const task = turn.findLast(isPrompt);
  const reply = turn
    .slice(task ? turn.indexOf(task) : 0)
    .findLast(({ role }) => role === 'assistant');
  const sameTurn = !prompt || prompt.id === previous?.turn ? older : undefined;
  const sameTask = task?.joins ? undefined : sameTurn;
  const title = PLACEHOLDER_TITLE.test(session.title) ? undefined : stringIn(session.title);
  const { agent, model } = steps.find(({ info }) => info.role === 'user')?.info ?? {};
  const [provider, modelId] = [stringIn(model?.providerID), stringIn(model?.modelID)];
  const ending = messages.at(-1);
  const last = steps.find((step) => !isSwitch(step));
  return {
    cwd: session.directory,
    title,
    firstPrompt: title ? undefined : firstPromptOf(tables, session.id),
    task: task ? snippet(task.text) : older?.task,
    turn: prompt?.id ?? older?.turn,
    reply: reply ? snippet(reply.text) : sameTask?.reply,
    replyId: reply?.id ?? sameTask?.replyId,
    mode: stringIn(agent) ?? older?.mode,
    model: provider && modelId ? `${provider}/${modelId}` : older?.model,
    failed: ending?.role === 'system' && ending.failed,
    problem: problemIn(last, ending),
    todos: todosOf(tables, session, turn, sameTurn),
    isWorking: !!last && isUnfinished(last, messages),
    spokeAt: messages.findLast(({ role }) => role !== 'system')?.at ?? older?.spokeAt,
    openCalls: openCallsIn(turn),
    cursor: cursorAt(steps),
  };
}

function isPrompt({ role }: Message): boolean {
  return role === 'user';
}

function beginsTurn(message: Message): boolean {
  return isPrompt(message) && !message.joins;
}

/** A prompt with no parts only records a switch of the mode or the model. */
function isSwitch({ info, parts }: Step): boolean {
  return info.role === 'user' && parts.length === 0;
}

function firstPromptOf(tables: Tables, session: string): string | undefined {
  for (const step of tables.forward(session)) {
    if (isSwitch(step)) continue;
    const prompt = messagesIn(step).find(isPrompt);
    return prompt && snippet(prompt.text);
  }
  return undefined;
}

function problemIn(last: Step | undefined, ending: Message | undefined): Problem | undefined {
  if (!last || !ending?.failed) return undefined;
  if (ending.role === 'tool')
    return ending.text.includes(REFUSED)
      ? { kind: 'failed', text: snippet(ending.text) }
      : undefined;
  const { name, data } = last.info.error ?? {};
  return apiProblem(ending.text, last.at, name === 'ProviderAuthError' ? 401 : data?.statusCode);
}

function todosOf(
  tables: Tables,
  { id, updatedAt }: SessionRow,
  turn: Message[],
  sameTurn: Summary | undefined,
): Todo[] | undefined {
  const todos = Date.now() - updatedAt < TODOS_KEPT_MS ? todosIn(tables.todos(id))! : [];
  // A list that an earlier turn completed says nothing of this one.
  const isCurrent =
    todos.some(({ status }) => status !== 'done') ||
    turn.some(({ call }) => call?.todos) ||
    sameTurn?.todos;
  return isCurrent && todos.length > 0 ? todos : undefined;
}

function isUnfinished({ info }: Step, messages: Message[]): boolean {
  if (info.role === 'user' || !info.time?.completed) return true;
  const last = messages.at(-1);
  // A refused call ends the turn.
  return info.finish === 'tool-calls' && !info.error && !last?.text.includes(REFUSED);
}

function openCallsIn(turn: Message[]): Summary['openCalls'] {
  const finished = new Set(turn.map(({ resultOf }) => resultOf));
  return turn.toReversed().flatMap(({ call, text }) => {
    if (!call || finished.has(call.id)) return [];
    return { id: call.id, text: snippet(call.kind ? text.split('\n', 1)[0]! : text) };
  });
}
