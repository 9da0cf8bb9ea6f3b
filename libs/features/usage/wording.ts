import { Voice } from '#phrases';
import { Usage } from '#protocol';
import { compact, snippet } from '#text';
import { Cost, Quota, UsageReport } from './schemas.js';
import { TOKEN_USES } from './vocabulary.js';

export function totalOf(usage: Usage): number {
  return TOKEN_USES.reduce((sum, use) => sum + usage[use], 0);
}

export function describeCost(voice: Voice, { usd, unpriced }: Cost): string {
  if (usd === undefined) return voice.say('cost-unknown');
  const cost = usd > 0 && usd < 0.005 ? '<$0.01' : `$${usd.toFixed(2)}`;
  return unpriced > 0 ? voice.say('cost-partial', { cost }) : cost;
}

export function describeUsage(voice: Voice, report: UsageReport): string {
  const { since, totals, cost, pricesOf, unpricedModels } = report;
  const heading = since ? voice.say('usage-since', { day: since }) : voice.say('usage-ever');
  if (totalOf(totals) === 0) return `${heading}\n${voice.say('usage-none')}`;
  const counts = Object.fromEntries(TOKEN_USES.map((use) => [use, compact(totals[use])]));
  const models = snippet(unpricedModels.join(', '));
  return [
    heading,
    voice.say('usage-tokens', counts as Record<keyof Usage, string>),
    voice.say('usage-cost', { cost: describeCost(voice, cost), date: pricesOf }),
    ...(models ? [voice.say('usage-unpriced', { models })] : []),
  ].join('\n');
}

export function describeFullness({ tokens, window }: UsageReport['contexts'][number]): string {
  if (!window) return compact(tokens);
  return `${Math.round((tokens / window) * 100)}% (${compact(tokens)} / ${compact(window)})`;
}

export function nameOfQuota(voice: Voice, { host, agent, account, limit, hours }: Quota): string {
  const period = hours === 168 ? voice.say('quota-week') : voice.duration(hours * 3_600_000);
  const whose = account === `~/.${agent}` ? agent : `${agent} (${snippet(account, 60)})`;
  return [host, whose, ...(limit ? [snippet(limit, 40)] : []), period].join(' · ');
}

/** A page that stays open passes its own `now`, so that a figure there ages and ends too. */
export function describeQuota(voice: Voice, quota: Quota, now = Date.now()): string {
  const [percent, age] = [percentAt(quota, now), voice.duration(now - quota.at)];
  if (percent === undefined) return voice.say('quota-over', { age });
  const used = voice.say('quota-used', { percent: Math.round(percent), age });
  if (!quota.resetsAt) return used;
  return voice.say('quota-resets', { used, left: voice.duration(quota.resetsAt - now) });
}

export function percentAt(
  { percent, resetsAt = Infinity }: Quota,
  now: number,
): number | undefined {
  return resetsAt > now ? percent : undefined;
}
