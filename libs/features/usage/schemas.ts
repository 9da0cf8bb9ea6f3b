import { z } from 'zod';
import { Gap, Usage } from '#protocol';
import { USAGE_DIMENSIONS } from './vocabulary.js';

/** A stretch of time over which a time zone keeps one offset from UTC. Times are in milliseconds. */
export const Span = z.object({
  from: z.number(),
  to: z.number(),
  offset: z.number(),
  given: z.number().optional().describe('This many of its rows were in earlier results.'),
});
export type Span = z.infer<typeof Span>;

/** What one session spent on one model in one day, at one price. */
export const LocalSpending = Usage.extend({
  localId: z.string(),
  agent: z.string(),
  projectPath: z.string(),
  model: z.string(),
  day: z.iso.date(),
  slot: z.number().describe('The quarter of an hour, since 1970, in which it began.'),
  longerThan: z.number().describe('Each of its requests had more tokens than this.'),
  isFast: z.boolean(),
  hourCacheWrite: z.number().describe('The part of `cacheWrite` that was kept for an hour.'),
});
export type LocalSpending = z.infer<typeof LocalSpending>;

export const LocalContext = z.object({
  localId: z.string(),
  tokens: z.number().describe('The size of the latest request and its response.'),
  model: z.string().optional(),
  window: z.number().optional().describe('The most that fits. Absent when that is not known.'),
});
export type LocalContext = z.infer<typeof LocalContext>;

export const LocalQuota = z.object({
  agent: z.string(),
  account: z.string().describe("The agent's folder that is signed in to it."),
  limit: z.string().optional().describe('Set for an allowance other than the main one.'),
  hours: z.number().describe('The length of the period: 5, or 168 for a week.'),
  percent: z.number(),
  at: z.number().describe('When the agent was given this figure.'),
  resetsAt: z.number().optional(),
});
export type LocalQuota = z.infer<typeof LocalQuota>;

export const Quota = LocalQuota.extend({
  host: z.string(),
  percent: z.number().optional().describe('Used by `at`. Absent once that period is over.'),
});
export type Quota = z.infer<typeof Quota>;

export const RefreshedPrices = z.object({ date: z.string(), models: z.number() });
export type RefreshedPrices = z.infer<typeof RefreshedPrices>;

export const Cost = z.object({
  usd: z.number().optional().describe('An estimate. Absent when no model has a known price.'),
  unpriced: z.number().describe('The tokens that it leaves out, for want of a price.'),
});
export type Cost = z.infer<typeof Cost>;

export const UsageGroup = Usage.extend({
  key: z.string(),
  label: z.string(),
  cost: Cost,
  session: z.string().optional().describe('Set for a session that can still be opened.'),
});
export type UsageGroup = z.infer<typeof UsageGroup>;

export const UsageReport = z.object({
  since: z.string().optional().describe('The first day. Absent for all time.'),
  totals: Usage,
  cost: Cost,
  pricesOf: z.string().describe('The date of the catalogue of prices.'),
  unpricedModels: z.array(z.string()),
  by: z
    .record(z.enum(USAGE_DIMENSIONS), z.array(UsageGroup))
    .describe('Days in order; all else largest first.'),
  contexts: z
    .array(LocalContext.omit({ localId: true }).extend({ id: z.string(), label: z.string() }))
    .describe('Of live sessions, fullest first.'),
  quotas: z.array(Quota).describe('The newest figure of each account and period.'),
  gaps: z.array(Gap),
});
export type UsageReport = z.infer<typeof UsageReport>;
