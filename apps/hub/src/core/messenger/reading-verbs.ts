import { CODE, LIMITS } from '#protocol';
import { alone, optionalTarget, targeted, targetsAndText, tidy } from './arguments.js';
import { parseFilter } from './list-filter.js';
import type { Command, Verb } from './verb.js';

/** What reads well on a phone, and fits one IM message. */
const ROWS = 10;
const EXCERPT_CHARS = 2500;

function parseRead(rest: string): Command | undefined {
  const [, before, count, folded] =
    /^(.*?) ?(?:(?:(?:--)?last|最近) ?(\d+) ?条?|(?:message|消息) ?(\w{1,50}(?:\.\w{1,50}){1,2}))?$/s.exec(
      tidy(rest),
    )!;
  const target = optionalTarget(before!);
  if (!target) return undefined;
  // Some agents' ids depend on their case.
  const message = folded && new RegExp(folded, 'i').exec(rest.normalize('NFKC'))?.[0];
  if (!count) return { kind: 'excerpt', ...target, message, chars: EXCERPT_CHARS };
  return { kind: 'read', ...target, last: Math.min(Number(count) || 1, LIMITS.pageMessages) };
}

export const READING_VERBS: readonly Verb[] = [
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
    parse: targeted({ kind: 'status' }),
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
    words: ['screen', '屏幕', '截图'],
    help: ['`screen [SESSION]`: its terminal', '`屏幕 [会话]`：查看它的终端'],
    parse: targeted({ kind: 'screen' }),
  },
  {
    words: ['ask', '询问', '咨询', '问'],
    help: [
      '`ask [@SESSION] QUESTION`: it answers from a read-only copy, undisturbed',
      '`问 [@会话] 问题`：由只读副本回答，不打扰会话',
    ],
    parse(rest) {
      const { sessions, text } = targetsAndText(rest, 1);
      return { kind: 'ask', session: sessions[0], question: text };
    },
  },
  {
    words: ['stop', '停止'],
    help: ['`stop`: stop waiting for that answer', '`停止`：停止正在进行的询问'],
    parse: alone({ kind: 'stop' }),
  },
  {
    // An answer without its code shows what there is to answer.
    words: ['requests', 'request', 'approve', 'deny', '请求', '批准', '拒绝'],
    help: [
      '`requests [CODE]`: what workers are asking you',
      '`请求 [编号]`：会话正在等你处理的请求',
    ],
    parse(rest) {
      const code = tidy(rest) || undefined;
      return !code || CODE.test(code) ? { kind: 'requests', code } : undefined;
    },
  },
  {
    words: ['pending', '待办', '待确认'],
    help: ['`pending`: your proposals and waiting actions', '`待办`：你的提议和等待中的操作'],
    parse: alone({ kind: 'pending' }),
  },
];
