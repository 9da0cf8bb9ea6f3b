import type { Facts } from '../../shared/jsonl/jsonl-transcript.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { textOf } from '../../shared/messages/content.js';
import { problemIn } from './problems.js';
import { userContentOf, type ClaudeRecord } from './records.js';
import { isFromTeammate, messageFrom, tasksEndedIn, withoutContext } from './user-text.js';

/** A session that carries out an approved plan opens with it, always in the same words. */
const PLAN_TITLE = /^Implement the following plan:\s+#+ (?:Plan: )?(.+)/;

const SWITCHED =
  /^<local-command-stdout>Set model to \S*?(Opus|Sonnet|Haiku|Fable) \d(.*) for this session/;

export function factsIn(record: ClaudeRecord): Facts {
  if (record.isSidechain) return {};
  const { cwd, entrypoint } = record;
  const text = textOf(userContentOf(record));
  const isFromOthers = text.startsWith('<bash-input>') || record.origin?.kind === 'peer';
  return {
    cwd,
    entrypoint,
    lastPrompt: notedPromptIn(record, text),
    title:
      record.type === 'summary' ? record.summary : (record.aiTitle ?? PLAN_TITLE.exec(text)?.[1]),
    ownTitle: record.customTitle,
    branch: record.gitBranch,
    mode: record.permissionMode,
    model: modelIn(record, text),
    problem: problemIn(record),
    isAside: (record.type === 'user' && isFromOthers) || undefined,
    ...backgroundIn(record, text),
  };
}

/** Until the next reply, only the record of a switch names the model, and only by its family. */
function modelIn({ message, requestedModel }: ClaudeRecord, text: string): unknown {
  const [, family, rest] = SWITCHED.exec(text) ?? [];
  if (family) return `${family.toLowerCase()}${rest!.includes('1M') ? '[1m]' : ''}`;
  return message?.model === '<synthetic>' ? undefined : (requestedModel ?? message?.model);
}

/** A teammate's own session has no prompt but what the others tell it. */
function notedPromptIn({ lastPrompt }: ClaudeRecord, text: string): string | undefined {
  if (isFromTeammate(text)) return messageFrom(text, undefined)?.text;
  const noted = withoutContext(stringIn(lastPrompt) ?? '');
  // The note is cut short, so what closes an element may be missing.
  return noted.startsWith('<') ? undefined : noted;
}

function backgroundIn({ toolUseResult: result }: ClaudeRecord, text: string): Facts {
  const notified = tasksEndedIn(text);
  if (notified.length > 0) return { tasksEnded: notified, isWorking: true, isAside: false };
  // No notification follows for a task that the model has stopped, or whose result it has fetched.
  const fetched = result?.task?.status === 'running' ? undefined : result?.task?.task_id;
  const ended = stringIn(fetched ?? result?.task_id);
  if (ended) return { tasksEnded: [ended] };
  const isSubagent = !!result?.isAsync;
  const id = stringIn(isSubagent ? result.agentId : result?.backgroundTaskId);
  return id ? { taskStarted: { id, isSubagent } } : {};
}
