import type { Voice } from '#phrases';
import type { Todo } from '#protocol';
import { compact, snippet, type Line } from '#text';
import { todoProgress } from '#wording';
import type { Progress } from './schemas.js';

const TODO_MARKS: Record<Todo['status'], string> = { done: '✓', active: '▶', pending: '○' };

export function modeAndContext(voice: Voice, { mode, context }: Progress): string[] {
  return [
    ...(mode ? [voice.say('progress-mode', { mode })] : []),
    ...(context ? [describeContext(voice, context)] : []),
  ];
}

/** The items are the worker's words, and so are quoted. */
export function todoLines(voice: Voice, todos: Todo[] = []): Line[] {
  const progress = todoProgress(voice, todos);
  if (!progress) return [];
  const items = todos.map(({ status, text }) => `${TODO_MARKS[status]} ${snippet(text, 80)}`);
  return [voice.say('session-todos', { progress }), { quote: items.join('\n') }];
}

/** More tokens than the window holds mean that the window is not really known. */
function describeContext(
  voice: Voice,
  { tokens, window }: NonNullable<Progress['context']>,
): string {
  if (!window || tokens > window) return voice.say('context-used', { tokens: compact(tokens) });
  const percent = Math.floor((1 - tokens / window) * 100);
  return voice.say('context-left', { percent, window: compact(window) });
}
