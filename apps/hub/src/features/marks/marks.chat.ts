import { describeMark, markSession } from '#features/marks';
import type { InputOf } from '#protocol';
import { targeted, targetsAndText } from '../../core/messenger/arguments.js';
import { command, type Command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

function mark(input: InputOf<typeof markSession>): Command {
  return command(markSession, input, ({ voice }, session) =>
    describeMark(voice, session, input.name !== undefined),
  );
}

export const MARKS_VERBS: Verb[] = [
  {
    words: ['rename', '重命名', '改名'],
    help: 'help-rename',
    takesText: true,
    parse(rest) {
      const { sessions, text } = targetsAndText(rest, 1);
      // "rename the config class" is work for an agent, so a name of several words needs a target.
      const isName = text !== '' && (sessions.length > 0 || !/\s/.test(text));
      return isName ? mark({ session: sessions[0], name: text === '-' ? '' : text }) : undefined;
    },
  },
  {
    words: ['pin', '置顶'],
    help: 'help-pin',
    parse: targeted((target) => mark({ ...target, pinned: true })),
  },
  {
    words: ['unpin', '取消置顶'],
    parse: targeted((target) => mark({ ...target, pinned: false })),
  },
  {
    words: ['hide', '隐藏'],
    parse: targeted((target) => mark({ ...target, hidden: true })),
  },
  {
    words: ['unhide', '取消隐藏'],
    parse: targeted((target) => mark({ ...target, hidden: false })),
  },
];
