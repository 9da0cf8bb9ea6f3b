import { PHRASE_TABLES } from './catalogue.js';
import { phrase, render } from './phrase.js';
import { httpStatusOf } from './refusal.js';

const entries = PHRASE_TABLES.flatMap((table) => Object.entries(table));

it('has each key in only one file', () => {
  const keys = entries.map(([key]) => key);
  expect(keys.filter((key, at) => keys.indexOf(key) !== at)).toEqual([]);
});

it('shows a key that it does not know as it is', () => {
  expect(render('zh', { key: 'constructor' })).toBe('constructor');
});

it('gives a refusal the status of its phrase, or else 409', () => {
  const reasons = [phrase('preset-unknown', { name: 'x' }), phrase('last-admin'), { key: 'new' }];
  expect(reasons.map(httpStatusOf)).toEqual([404, 409, 409]);
});

it('has the same values in the English and the Chinese of every phrase', () => {
  const names = (template: string) => [...new Set(template.match(/\{\w+\}/g))].sort();
  const differing = entries.filter(([, [en, zh]]) => names(en).join() !== names(zh).join());
  expect(differing).toEqual([]);
});

it('keeps a value on one line, and does not expand names inside it', () => {
  expect(render('en', { key: 'session-task', values: { task: 'a\nReply `yes` {task} $&' } })).toBe(
    'Task: a Reply `yes` {task} $&',
  );
});
