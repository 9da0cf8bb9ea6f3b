import { getProgress } from '#features/progress';
import { getSession, isReplyCut, listSessions, overview, useSession } from '#features/sessions';
import type { InputOf, Session } from '#protocol';
import { inParagraphs } from '#text';
import type { Reply, ReplyItem } from '../../core/conversations/reply.js';
import { listRows } from '../../core/messenger/session-rows.js';
import { optionalTarget, targeted } from '../../core/messenger/arguments.js';
import {
  command,
  continueWith,
  type ChatScope,
  type Command,
} from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';
import { parseFilter } from './list-filter.js';

/** This many read well on a phone, and fit one IM message. */
const ROWS = 10;

function list(input: InputOf<typeof listSessions>): Command {
  return command(listSessions, { ...input, limit: ROWS }, (chat, { items, total }) => {
    const { voice } = chat;
    const { current, rows } = chat.position();
    const [row, count] = [rows - items.length + 1, total - items.length];
    const more = continueWith(
      chat,
      items.length > 0 && count > 0 && list({ ...input, continued: true }),
    );
    if (items.length === 0) {
      const isFiltered = Object.keys(input).length > 0;
      return voice.say(
        input.continued ? 'nothing-more' : isFiltered ? 'list-no-match' : 'list-empty',
      );
    }
    const footer = [
      items.some(({ id }) => id === current)
        ? voice.say('list-current')
        : voice.say('list-hint', { row }),
      ...(count > 0 ? [voice.say('list-more', { count })] : []),
    ];
    return [...listRows(voice, items, row, current), '', footer.join(' '), ...more];
  });
}

async function status(chat: ChatScope, { id }: Session): Promise<Reply> {
  const session = await chat.carryOut(getProgress, { session: id });
  const { replyId, excerpt } = session;
  // Asking the chat for the session records that the reply tells only of its host.
  const request = chat.openRequestOf(chat.session(id));
  const rest = `read ${id} message ${replyId} from ${excerpt?.text.length ?? 0}`;
  return inParagraphs<ReplyItem>(
    [...overview(chat.voice, session), ...(replyId && isReplyCut(session) ? [{ rest }] : [])],
    request && [{ request }],
  );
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
      return command(useSession, target, async (chat, session) => {
        const [heading, ...rest] = await status(chat, session);
        return [chat.voice.say('now-using', { heading: heading as string }), ...rest];
      });
    },
  },
  {
    words: ['status', '状态', '进度'],
    help: 'help-status',
    parse: targeted((target) => command(getSession, target, status)),
  },
];
