import { describeCost, TOKEN_USES, totalOf, type UsageGroup } from '#features/usage';
import { compact } from '#text';
import { voice, type Word } from '../../core/translation.js';

export type Measure = 'tokens' | 'cost';

export const USE_NAMES: Record<(typeof TOKEN_USES)[number], Word> = {
  input: 'Input',
  output: 'Output',
  cacheRead: 'Cache read',
  cacheWrite: 'Cache write',
};

export function sizeOf(group: UsageGroup, measure: Measure): number {
  return measure === 'tokens' ? totalOf(group) : (group.cost.usd ?? 0);
}

/** A bar's coloured parts: one for each use of tokens, or just one for cost. */
export function partsOf(group: UsageGroup, measure: Measure): { colour: string; size: number }[] {
  return measure === 'tokens'
    ? TOKEN_USES.map((use) => ({ colour: `var(--${use})`, size: group[use] }))
    : [{ colour: 'var(--accent)', size: sizeOf(group, measure) }];
}

export function inFigures(group: UsageGroup): string {
  return `${compact(totalOf(group))} · ${describeCost(voice.value, group.cost)}`;
}
