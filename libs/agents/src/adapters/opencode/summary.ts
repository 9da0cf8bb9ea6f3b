import type { Message } from '#protocol';
import { snippet } from '#text';
import { stringIn } from '../../shared/jsonl/line-file.js';
import type { Summary } from '../../shared/jsonl/summary.js';
import { cursorAt } from './cursor.js';
import { messagesIn } from './messages.js';
import type { SessionRow, Step, Tables } from './tables.js';

/** However long a turn has run, a summary reads no more than this. */
const MOST_STEPS = 200;
const PLACEHOLDER_TITLE = /^New session - \d{4}-/;

/** Reads back to the last prompt and reply, or only to where `previous` had got. */
export function summarize(tables: Tables, session: SessionRow, previous?: Summary): Summary {
  const steps: Step[] = [];
  const messages: Message[] = [];
  const latest = (role: Message['role']): Message | undefined =>
    messages.findLast((message) => message.role === role);
  let older: Summary | undefined;
  for (const step of tables.backward(session.id)) {
    steps.push(step);
    messages.unshift(...messagesIn(step));
    if (previous?.cursor.startsWith(`${step.id}.`)) older = previous;
    if (older || (latest('user') && latest('assistant')) || steps.length === MOST_STEPS) break;
  }

  const [prompt, reply] = [latest('user'), latest('assistant')];
  const { agent, model } = steps.find(({ info }) => info.role === 'user')?.info ?? {};
  const [provider, modelId] = [stringIn(model?.providerID), stringIn(model?.modelID)];
  const ending = messages.at(-1);
  return {
    cwd: session.directory,
    title: PLACEHOLDER_TITLE.test(session.title) ? undefined : session.title,
    task: prompt ? snippet(prompt.text) : older?.task,
    turn: prompt?.id ?? older?.turn,
    reply: reply ? snippet(reply.text) : older?.reply,
    replyId: reply?.id ?? older?.replyId,
    mode: stringIn(agent) ?? older?.mode,
    model: provider && modelId ? `${provider}/${modelId}` : older?.model,
    failed: ending?.role === 'system' && ending.failed,
    isWorking: !!steps[0] && isUnfinished(steps[0], messages),
    spokeAt: messages.findLast(({ role }) => role !== 'system')?.at ?? older?.spokeAt,
    openCalls: openCallsIn(messages.slice(prompt ? messages.indexOf(prompt) : 0)),
    cursor: cursorAt(steps),
  };
}

function isUnfinished({ info }: Step, messages: Message[]): boolean {
  if (info.role === 'user' || !info.time?.completed) return true;
  const last = messages.at(-1);
  // A refused call ends the turn.
  return info.finish === 'tool-calls' && !info.error && !last?.text.includes('user rejected');
}

function openCallsIn(turn: Message[]): Summary['openCalls'] {
  const finished = new Set(turn.map(({ resultOf }) => resultOf));
  return turn.toReversed().flatMap(({ call, text }) => {
    if (!call || finished.has(call.id)) return [];
    return { id: call.id, text: snippet(call.kind === 'edit' ? text.split('\n', 1)[0]! : text) };
  });
}
