import { LIMITS } from '#protocol';
import { optionalTarget, targetsAndText, tidy } from './arguments.js';
import { parseFilter } from './list-filter.js';
import type { Command, Verb } from './verb.js';

/** What reads well on a phone, and fits one IM message. */
const ROWS = 10;
const EXCERPT_CHARS = 2500;

function alone(command: Command): Verb['parse'] {
  return (rest) => (tidy(rest) === '' ? command : undefined);
}

function parseRead(rest: string): Command | undefined {
  const [, before, count, message] =
    /^(.*?) ?(?:(?:(?:--)?last|最近) ?(\d+) ?条?|(?:message|消息) ?(\d+\.\d+))?$/s.exec(
      tidy(rest),
    )!;
  const target = optionalTarget(before!);
  if (!target) return undefined;
  if (!count) return { kind: 'excerpt', ...target, message, chars: EXCERPT_CHARS };
  return { kind: 'read', ...target, last: Math.min(Number(count) || 1, LIMITS.pageMessages) };
}

/** The command grammar, in the order that `help` lists it. */
export const VERBS: readonly Verb[] = [
  {
    words: ['list', 'ls', 'sessions', '列出', '列表', '会话列表'],
    help: [
      '`list [mine|all|STATUS|HOST|OWNER|AGENT|PROJECT]`: sessions, what needs you first',
      '`列出 [我的|全部|状态|主机|所有者|项目]`：列出会话，需要你处理的在前',
    ],
    parse(rest, vocabulary) {
      const filter = parseFilter(rest, vocabulary);
      return filter && { kind: 'list', filter, limit: ROWS };
    },
  },
  {
    words: ['more', '更多', '下一页'],
    help: ['`more`: the rest of a list or a reply', '`更多`：列表或回复的其余部分'],
    parse: alone({ kind: 'more' }),
  },
  {
    words: ['use', 'switch', '切到', '切换到', '切换', '使用'],
    help: ['`use SESSION`: make it the current session', '`切到 会话`：设为当前会话'],
    parse(rest) {
      const session = optionalTarget(rest)?.session;
      return session === undefined ? undefined : { kind: 'use', session };
    },
  },
  {
    words: ['status', '状态', '进度'],
    help: ['`status [SESSION]`: its task, tool and progress', '`状态 [会话]`：任务、工具和进度'],
    parse(rest) {
      const target = optionalTarget(rest);
      return target && { kind: 'status', ...target };
    },
  },
  {
    words: ['read', '查看', '读取', '阅读'],
    help: [
      '`read [SESSION] [last N]`: its latest reply, or its last N messages',
      '`查看 [会话] [最近 N]`：最新回复，或最近 N 条消息',
    ],
    parse: parseRead,
  },
  {
    words: ['send', '发送'],
    help: [
      '`send [@SESSION] TEXT`: type a message into it',
      '`发送 [@会话] 内容`：向会话输入一条消息',
    ],
    parse: (rest) => ({ kind: 'send', ...targetsAndText(rest) }),
  },
  {
    words: ['pending', '待办', '待确认'],
    help: ['`pending`: your proposals and waiting actions', '`待办`：你的提议和等待中的操作'],
    parse: alone({ kind: 'pending' }),
  },
  {
    words: ['help', '?', '帮助'],
    help: ['`help`: this list', '`帮助`：显示本列表'],
    parse: alone({ kind: 'help' }),
  },
];
