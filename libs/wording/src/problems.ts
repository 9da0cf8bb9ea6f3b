import type { Voice } from '#phrases';
import type { Problem, Todo } from '#protocol';
import { snippet } from '#text';

const GIST_LINES = 2;

/** It takes a few words, such as "limited until 14:00". The agent's own are in `text`. */
export function describeProblem(voice: Voice, { kind, until }: Problem): string {
  if (kind !== 'limited' || !until) return voice.say(`problem-${kind}`);
  const key = until > Date.now() ? 'problem-limited-until' : 'problem-limit-over';
  return voice.say(key, { time: voice.time(until) });
}

/** This is the sentence that introduces the problem's text. */
export function problemHeading(voice: Voice, label: string, problem: Problem): string {
  const { kind } = problem;
  if (kind !== 'limited') return voice.say(`notice-${kind}`, { label });
  const { until = 0 } = problem;
  return until > Date.now()
    ? voice.say('notice-limited-until', { label, time: voice.time(until) })
    : voice.say('notice-limited', { label });
}

/** An agent's error says most at its start, and a check's output at its end. */
export function gistOf({ kind, text }: Problem, chars: number): string {
  const last = text.trimEnd().split('\n').slice(-GIST_LINES).join('\n');
  return snippet(kind === 'check-failed' ? last : text, chars);
}

/** It gives "2/5 done", or nothing if the agent keeps no list. */
export function todoProgress(voice: Voice, todos: Todo[] = []): string | undefined {
  const done = todos.filter(({ status }) => status === 'done').length;
  return todos.length > 0 ? voice.say('todos-done', { done, count: todos.length }) : undefined;
}

export function activeTodo(todos: Todo[] = []): string | undefined {
  return todos.find(({ status }) => status === 'active')?.text;
}
