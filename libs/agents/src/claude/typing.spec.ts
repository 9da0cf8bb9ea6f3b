import { parseScreen } from '#tmux';
import { claudeTyping } from './typing.js';

const RULE = '─'.repeat(40);
const boxOn = (...lines: string[]) => claudeTyping.promptBox(parseScreen(lines.join('\n')));

describe('the prompt box', () => {
  it('takes a dim placeholder, with the cursor on its first letter, for an empty box', () => {
    expect(boxOn('', RULE, '❯\u00a0\x1b[7mT\x1b[0;2mry "fix lint"\x1b[0m', RULE)?.rows).toEqual([]);
  });

  it('does not take a colour whose number is 2 for dim', () => {
    expect(boxOn('', RULE, '❯ \x1b[38;5;2mrename \x1b[38;2;2;2;2mthe', RULE)?.rows).toEqual([
      'rename the',
    ]);
  });

  it('does not offer the stash while it holds an earlier draft', () => {
    expect(boxOn('', RULE, '❯ second', RULE)?.stashKey).toBeDefined();
    expect(boxOn('     draft stashed', RULE, '❯ second', RULE)?.stashKey).toBeUndefined();
  });

  it.each([
    ['a shell', ['$ ']],
    ['shell mode', ['', RULE, '! ', RULE]],
    ['a menu', ['❯ earlier prompt', RULE, ' Proceed?', ' ❯ 1. Yes', '   2. No']],
    ['a plan', ['', RULE, ' Ready to code?', RULE, ' ❯ 1. Yes']],
    ['a dialog over a draft', ['  Send or clear your message to answer', '', RULE, '❯ x', RULE]],
  ])('finds none in %s', (_, lines) => {
    expect(boxOn(...lines)).toBeUndefined();
  });
});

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
