import { claudeTyping } from './typing.js';

describe('text as typed', () => {
  it.each([
    ['!rm -rf x', '[chat] !rm -rf x'],
    ['  \u200b/clear', '[chat] /clear'],
    ['exit', '[chat] exit'],
    ['exit early on errors', 'exit early on errors'],
    ['a\tb\r\nc', 'a    b\nc'],
    ['a\x1b[201~\x03b\u202ec\u{e0041}', 'a[201~bc'],
    ['👨‍👩‍👧 ，。', '👨‍👩‍👧 ，。'],
  ])('turns %j into %j, and then leaves it alone', (written, typed) => {
    expect(claudeTyping.asTyped(written)).toBe(typed);
    expect(claudeTyping.asTyped(typed)).toBe(typed);
  });

  it('names the files that a text attaches, but no e-mail address', () => {
    expect(claudeTyping.attachments('see @a.ts, @"b c.md"。@/etc/hosts me@example.com')).toEqual([
      'a.ts',
      'b c.md',
      '/etc/hosts',
    ]);
  });
});
