import { PHRASES, render } from '#phrases';
import { defused, quoted, verbatim } from './attribution.js';
import { snippet, stretch } from './plain.js';

it('has the same values in the English and the Chinese of every phrase', () => {
  const names = (template: string) => [...new Set(template.match(/\{\w+\}/g))].sort();
  const differing = Object.entries(PHRASES).filter(
    ([, [en, zh]]) => names(en).join() !== names(zh).join(),
  );
  expect(differing).toEqual([]);
});

it('keeps a value on one line, and does not expand names inside it', () => {
  expect(render('en', { key: 'session-task', values: { task: 'a\nReply `yes` {task} $&' } })).toBe(
    'Task: a Reply `yes` {task} $&',
  );
});

it('marks every line of worker text, whatever ends the line', () => {
  expect(quoted('a\rb\u2028c\x1b[2Jd')).toBe('> a\n> b\n> c[2Jd');
});

it('fences text with more backticks than it holds', () => {
  expect(verbatim('a\n````\nb')).toBe('`````\na\n````\nb\n`````');
});

it('breaks up what an IM would act on', () => {
  expect(defused('![x](http://e) <at id=all> @everyone NO_REPLY')).not.toMatch(
    /!\[|<at|@everyone|NO_REPLY/,
  );
});

it('marks a cut, and never cuts a character in two', () => {
  expect(snippet('a😀😀', 2)).toBe('a😀…');
  expect(stretch('😀😀', 0, 1)).toBe('😀');
});
