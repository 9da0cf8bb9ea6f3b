import { asTyped, attachmentsIn } from '#prompts';
import { adapters } from '../registry.js';

const rulesOf = (agent: string) => adapters.find(({ name }) => name === agent)!.promptRules;

it.each([
  ['!rm -rf x', '[chat] !rm -rf x'],
  ['  \u200b/clear', '[chat] /clear'],
  ['exit', '[chat] exit'],
  ['exit early on errors', 'exit early on errors'],
  ['a\tb\r\nc', 'a    b\nc'],
  ['a\x1b[201~\x03b\u202ec\u{e0041}', 'a[201~bc'],
  ['👨‍👩‍👧 ，。', '👨‍👩‍👧 ，。'],
])('turns %j into %j for Claude Code, and then leaves it alone', (written, typed) => {
  expect(asTyped(rulesOf('claude'), written)).toBe(typed);
  expect(asTyped(rulesOf('claude'), typed)).toBe(typed);
});

it.each([
  ['claude', '/a !a &a EXIT quit :q :wq!'],
  ['qodercli', '/a !a ?a EXIT quit'],
  ['gemini', '/a !a ?a EXIT quit'],
  ['codex', '/a !a ?a'],
  ['opencode', '/a !a $a'],
  ['pi', '/a !a'],
])('keeps %s from taking %s as commands', (agent, commands) => {
  const texts = ['', ...'a /a !a ?a &a $a EXIT quit :q :wq!'.split(' ')];
  expect(texts.filter((text) => asTyped(rulesOf(agent), text) !== text).join(' ')).toBe(commands);
});

it.each([
  ['claude', ['a.ts', 'b c.md', '/etc/hosts']],
  ['gemini', ['a.ts', 'b c.md', '/etc/hosts', 'example.com']],
  ['codex', []],
])('names the files that a text attaches for %s', (agent, paths) => {
  const text = 'see @a.ts, @"b c.md"。@/etc/hosts me@example.com';
  expect(attachmentsIn(rulesOf(agent), text)).toEqual(paths);
});
