import { describeCost, TOKEN_USES, totalOf, type UsageGroup } from '#features/usage';
import { compact } from '#text';
import { voice } from '../../core/translation.js';

export type Measure = 'tokens' | 'cost';

export const USE_NAMES = {
  input: 'input',
  output: 'output',
  cacheRead: 'cache-read',
  cacheWrite: 'cache-write',
} as const;

export function sizeOf(group: UsageGroup, measure: Measure): number {
  return measure === 'tokens' ? totalOf(group) : (group.cost.usd ?? 0);
}

/** A bar has one coloured part for each use of tokens, or just one for cost. */
export function partsOf(group: UsageGroup, measure: Measure): { colour: string; size: number }[] {
  return measure === 'tokens'
    ? TOKEN_USES.map((use) => ({ colour: `var(--${use})`, size: group[use] }))
    : [{ colour: 'var(--accent)', size: sizeOf(group, measure) }];
}

export function inFigures(group: UsageGroup): string {
  return `${compact(totalOf(group))} · ${describeCost(voice.value, group.cost)}`;
}
