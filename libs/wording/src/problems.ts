import type { Voice } from '#phrases';
import type { Problem, Todo } from '#protocol';

/** It takes a few words, such as "limited until 14:00". The agent's own are in `text`. */
export function describeProblem(voice: Voice, { kind, until }: Problem): string {
  if (kind !== 'limited' || !until) return voice.say(`problem-${kind}`);
  const key = until > Date.now() ? 'problem-limited-until' : 'problem-limit-over';
  return voice.say(key, { time: voice.time(until) });
}

/** It gives "2/5 done", or nothing if the agent keeps no list. */
export function todoProgress(voice: Voice, todos: Todo[] = []): string | undefined {
  const done = todos.filter(({ status }) => status === 'done').length;
  return todos.length > 0 ? voice.say('todos-done', { done, count: todos.length }) : undefined;
}

export function activeTodo(todos: Todo[] = []): string | undefined {
  return todos.find(({ status }) => status === 'active')?.text;
}
