import {
  describeCost,
  describeFullness,
  describeQuota,
  describeUsage,
  getUsage,
  nameOfQuota,
  refreshPrices,
  totalOf,
  USAGE_DIMENSIONS,
  UsageReport,
  type UsageDimension,
} from '#features/usage';
import { Voice } from '#phrases';
import type { InputOf } from '#protocol';
import { compact, durationMs, inParagraphs, snippet } from '#text';
import { describeGaps } from '#wording';
import { tidy, wordsOf } from '../../core/messenger/arguments.js';
import { command, type Command } from '../../core/messenger/command.js';
import { inPages, type Page } from '../../core/messenger/pages.js';
import type { Verb, Vocabulary } from '../../core/messenger/verb.js';

const GROUPS_SHOWN = 10;
const CONTEXTS_SHOWN = 5;
const QUOTAS_SHOWN = 12;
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
  if (/^(refresh( prices)?|(刷新|更新)(价格)?)$/i.test(tidy(rest)))
    return command(refreshPrices, {}, ({ voice }, prices) => voice.say('prices-refreshed', prices));
  const input: InputOf<typeof getUsage> = {};
  let rows: UsageDimension = 'host';
  const joined = tidy(rest).replace(/(\d) (?=days?\b|天)/, '$1');
  for (const word of wordsOf(joined.replace(/(^| )(by|last)(?= )|按|最近/g, ' '))) {
    const by = USAGE_DIMENSIONS.find(
      (each) => each === word.replace(/s$/, '') || DIMENSION_WORDS[each].test(word),
    );
    const days =
      PERIODS.find(([pattern]) => pattern.test(word))?.[1] ?? (durationMs(word) ?? 0) / DAY_MS;
    if (by) rows = by;
    else if (/^(all|全部|所有)$/.test(word)) input.all = true;
    else if (Number.isInteger(days) && days > 0) input.days = Math.min(days, MOST_DAYS);
    else if (!(input.host = vocabulary.filterFor(word)?.host)) return undefined;
  }
  return inPages(getUsage, input, (voice, report, page) =>
    describeReport(voice, report, rows, page),
  );
}

function describeReport(
  voice: Voice,
  report: UsageReport,
  by: UsageDimension,
  page: Page,
): string[] {
  const groups = by === 'day' ? report.by.day.toReversed() : report.by[by];
  const rows = page(groups, GROUPS_SHOWN).map(
    (group) =>
      `- ${snippet(group.label, 100)}: ${compact(totalOf(group))} · ${describeCost(voice, group.cost)}`,
  );
  const contexts = page(report.contexts, CONTEXTS_SHOWN).map(
    (context) => `- ${context.label}: ${describeFullness(context)}`,
  );
  const quotas = page(report.quotas, QUOTAS_SHOWN).map(
    (quota) => `- ${nameOfQuota(voice, quota)}: ${describeQuota(voice, quota)}`,
  );
  return inParagraphs(
    describeUsage(voice, report),
    rows.length > 0 && [voice.say(`by-${by}`), ...rows],
    quotas.length > 0 && [voice.say('usage-quotas'), ...quotas],
    contexts.length > 0 && [voice.say('usage-contexts'), ...contexts],
    describeGaps(voice, report.gaps),
  );
}

export const USAGE_VERBS: Verb[] = [
  {
    words: ['usage', 'cost', 'quota', '用量', '费用', '额度'],
    help: 'help-usage',
    parse: parseUsage,
  },
];
