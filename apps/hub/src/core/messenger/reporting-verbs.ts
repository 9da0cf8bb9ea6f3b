import { USAGE_DIMENSIONS, type UsageDimension } from '#features/usage';
import { durationMs } from '#text';
import type { OldIntent } from '../conductor/old-intents.js';
import { targeted, tidy, wordsOf } from './arguments.js';
import type { Command, Verb, Vocabulary } from './verb.js';

const HITS = 5;
const DAY_MS = 86_400_000;
const MOST_DAYS = 3650;
const PERIODS: [RegExp, number][] = [
  [/^(today|今天|今日)$/, 1],
  [/^(week|一周)$/, 7],
  [/^(month|一个月)$/, 30],
];
const DIMENSION_WORDS: Record<UsageDimension, RegExp> = {
  day: /^(天|日|日期)$/,
  host: /^(主机|机器)$/,
  project: /^项目$/,
  agent: /^代理$/,
  model: /^模型$/,
  person: /^(people|人|人员)$/,
  session: /^会话$/,
};

function parseUsage(rest: string, vocabulary: Vocabulary): Command | undefined {
  const intent: OldIntent<'usage'> = { kind: 'usage' };
  const joined = tidy(rest).replace(/(\d) (?=days?\b|天)/, '$1');
  for (const word of wordsOf(joined.replace(/(^| )(by|last)(?= )|按|最近/g, ' '))) {
    const by = USAGE_DIMENSIONS.find(
      (each) => each === word.replace(/s$/, '') || DIMENSION_WORDS[each].test(word),
    );
    const days =
      PERIODS.find(([pattern]) => pattern.test(word))?.[1] ?? (durationMs(word) ?? 0) / DAY_MS;
    if (by) intent.by = by;
    else if (/^(all|全部|所有)$/.test(word)) intent.all = true;
    else if (Number.isInteger(days) && days > 0) intent.days = Math.min(days, MOST_DAYS);
    else if (!(intent.host = vocabulary.filterFor(word)?.host)) return undefined;
  }
  return intent;
}

export const REPORTING_VERBS: readonly Verb[] = [
  {
    words: ['search', '搜索', '搜'],
    help: [
      '`search WORDS`: what any session said or edited',
      '`搜索 关键词`：在所有会话的提示、回复和编辑过的文件名中查找',
    ],
    parse: (text) => ({ kind: 'search', text, limit: HITS }),
  },
  {
    words: ['changes', 'diff', '改动', '变更'],
    help: ['`changes [SESSION]`: its uncommitted files', '`改动 [会话]`：未提交的文件改动'],
    parse: targeted({ kind: 'changes' }),
  },
  {
    words: ['usage', 'cost', '用量', '费用'],
    help: [
      '`usage [30d|all] [by model|day|project]`: tokens, cost',
      '`用量 [今天|30天|全部] [按模型|按天|按项目|按会话] [主机]`：token 用量和估算费用',
    ],
    parse: parseUsage,
  },
  {
    words: ['digest', '摘要', '简报'],
    help: ['`digest [8h]`: what happened while away', '`摘要 [8小时]`：你不在时发生了什么'],
    parse(rest) {
      const ms = durationMs(tidy(rest).replace(/^(last |最近 ?)/, ''));
      return ms || tidy(rest) === '' ? { kind: 'digest', ms } : undefined;
    },
  },
  { words: ['export', '导出'], parse: targeted({ kind: 'export' }) },
];
