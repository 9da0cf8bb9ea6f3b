import { PHRASES, render } from './phrase.js';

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
