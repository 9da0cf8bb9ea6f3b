import { getSession, listSessions, useSession } from '#features/sessions';
import { Session, type InputOf } from '#protocol';
import { listRows } from '../../core/messenger/session-rows.js';
import { optionalTarget, targeted } from '../../core/messenger/arguments.js';
import { command, type ChatScope, type Command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';
import { parseFilter } from './list-filter.js';
import { overview } from './overview.js';

/** This many read well on a phone, and fit one IM message. */
const ROWS = 10;

function list(input: InputOf<typeof listSessions>): Command {
  return command(listSessions, input, async (chat) => {
    const { items, total } = await chat.carryOut(listSessions, { ...input, limit: ROWS });
    const { voice, pointer, rowCount } = chat;
    if (items.length === 0) {
      const isFiltered = Object.keys(input).length > 0;
      return {
        text: voice.say(
          input.continued ? 'nothing-more' : isFiltered ? 'list-no-match' : 'list-empty',
        ),
      };
    }
    const [row, count] = [rowCount - items.length + 1, total - items.length];
    const footer = [
      items.some(({ id }) => id === pointer)
        ? voice.say('list-current')
        : voice.say('list-hint', { row }),
      ...(count > 0 ? [voice.say('list-more', { count })] : []),
    ];
    return {
      text: `${listRows(voice, items, row, pointer)}\n\n${footer.join(' ')}`,
      more: count > 0 ? list({ ...input, continued: true }) : undefined,
    };
  });
}

function status(chat: ChatScope, session: Session): string {
  return overview(chat.voice, session) + chat.requestOf(session.id);
}

export const SESSIONS_VERBS: Verb[] = [
  {
    words: ['list', 'ls', 'sessions', '列出', '列表', '会话列表'],
    help: 'help-list',
    parse(rest, vocabulary) {
      const filter = parseFilter(rest, vocabulary);
      return filter && list(filter);
    },
  },
  {
    words: ['use', 'switch', '切到', '切换到', '切换', '使用'],
    help: 'help-use',
    parse(rest) {
      const target = optionalTarget(rest);
      if (!target?.session) return undefined;
      return command(
        useSession,
        target,
        async (chat, input) =>
          `${chat.voice.say('now-using')} ${status(chat, await chat.carryOut(useSession, input))}`,
      );
    },
  },
  {
    words: ['status', '状态', '进度'],
    help: 'help-status',
    parse: targeted((target) =>
      command(getSession, target, async (chat, input) =>
        status(chat, await chat.carryOut(getSession, input)),
      ),
    ),
  },
];
