import { Voice } from '#phrases';
import { plainText } from '#text';
import type { Progress } from './schemas.js';
import { modeAndContext, todoLines } from './wording.js';

const voice = new Voice('en');

it("lists every todo as the worker's words", () => {
  const todos = [
    { status: 'done', text: 'Read' },
    { status: 'active', text: 'Write\nit' },
    { status: 'pending', text: 'Test' },
  ] as const;
  expect(plainText(todoLines(voice, [...todos]))).toBe(
    'Todos: 1/3 done\n> ✓ Read\n> ▶ Write it\n> ○ Test',
  );
});

it.each([
  [{ tokens: 50_000, window: 200_000 }, 'Context: 75% left of 200K'],
  [{ tokens: 300_000, window: 200_000 }, 'Context: 300K tokens used'],
  [{ tokens: 900 }, 'Context: 900 tokens used'],
])('claims no more of %j than is known', (context, line) => {
  expect(modeAndContext(voice, { context } as Progress)).toEqual([line]);
});
