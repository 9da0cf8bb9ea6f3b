// Screens that the rig's stand-in never draws, made up from qodercli's shipped code.
import { parseScreen } from '#tmux';
import { dialogOn, promptBox, statusOn } from './screen.js';

const RULE = '─'.repeat(60);
const screen = (...lines: string[]) => parseScreen(lines.join('\n'));
const composer = (status: string, ...box: string[]) =>
  screen('', status, RULE, ' Shift+Tab to accept edits', RULE, ...box, RULE, ' Auto Model');
const options = (cursor: number) =>
  ['Allow once', 'Reject and type something', 'No'].map(
    (label, at) => `  ${at === cursor ? '❯' : ' '} ${at + 1}. ${label}`,
  );

it("finds no prompt in shell mode, a history search or Vim's normal mode", () => {
  for (const row of [' ! ls', ' (r:) ls', " >   Press 'i' for INSERT mode."])
    expect(promptBox(composer('', row))).toBeUndefined();
});

it('takes text for a draft unless the hint says that nothing is typed', () => {
  expect(promptBox(composer('', ' > run the tests'))?.rows).toEqual(['run the tests']);
  expect(promptBox(composer('  ? for shortcuts', ' > run the tests'))?.rows).toEqual([]);
});

it('reads the Chinese interface', () => {
  const busy = composer(' ⠋ 正在思考... （按 esc 取消，3s）', ' >   输入消息或 @path/to/file');
  expect([statusOn(busy), promptBox(busy)?.rows]).toEqual(['busy', []]);
});

it('sees no dialog in a reply or a draft that quotes one', () => {
  const quoted = screen(...options(0), '', '', RULE, ' > look:', ' ' + options(0)[0]!, RULE);
  expect([dialogOn(quoted), statusOn(quoted)]).toEqual([undefined, 'idle']);
});

it('has no key to approve while a digit would go into the reason for refusing', () => {
  const keyAt = (cursor: number) =>
    dialogOn(screen(' Permission Required', RULE, ' Command: ls', ...options(cursor)))?.approveKey;
  expect([keyAt(0), keyAt(1), keyAt(2)]).toEqual(['1', undefined, '1']);
});

it('knows when qodercli has cut what it asks', () => {
  const cut = screen(' Permission Required (1 of 2)', RULE, ' Request: fetch...', ...options(0));
  expect(dialogOn(cut)?.isWhole).toBe(false);
});
