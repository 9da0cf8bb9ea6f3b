import {
  TOKEN_USES,
  totalOf,
  USAGE_DIMENSIONS,
  type Cost,
  type UsageDimension,
  type UsageGroup,
  type UsageReport,
} from '#features/usage';
import type { Usage } from '#protocol';
import type { Charge, Prices } from './prices.js';

/** Adds up spending along every dimension at once. */
export class Tally {
  private readonly whole = emptyGroup('');
  private readonly groups = USAGE_DIMENSIONS.map(() => new Map<string, UsageGroup>());
  private readonly unpricedModels = new Set<string>();

  constructor(private readonly prices: Prices) {}

  add(usage: Charge, keys: Record<UsageDimension, string>): void {
    const cost = this.prices.costOf(usage);
    if (cost.unpriced > 0) this.unpricedModels.add(keys.model);
    addTo(this.whole, usage, cost);
    for (const [index, groups] of this.groups.entries()) {
      const key = keys[USAGE_DIMENSIONS[index]!];
      if (!groups.has(key)) groups.set(key, emptyGroup(key));
      addTo(groups.get(key)!, usage, cost);
    }
  }

  result(): Pick<UsageReport, 'totals' | 'cost' | 'by' | 'unpricedModels'> {
    const { key: _key, label: _label, cost, ...totals } = this.whole;
    const by = USAGE_DIMENSIONS.map((dimension, index) => [
      dimension,
      [...this.groups[index]!.values()].sort((a, b) =>
        dimension === 'day' ? Date.parse(a.key) - Date.parse(b.key) : totalOf(b) - totalOf(a),
      ),
    ]);
    return {
      totals,
      cost: totalOf(totals) === 0 ? { ...cost, usd: 0 } : cost,
      by: Object.fromEntries(by) as UsageReport['by'],
      unpricedModels: [...this.unpricedModels].sort(),
    };
  }
}

function emptyGroup(key: string): UsageGroup {
  return {
    key,
    label: key,
    input: 0,
    output: 0,
    cacheRead: 0,
    cacheWrite: 0,
    cost: { unpriced: 0 },
  };
}

function addTo(group: UsageGroup, usage: Usage, { usd, unpriced }: Cost): void {
  for (const use of TOKEN_USES) group[use] += usage[use];
  group.cost.unpriced += unpriced;
  if (usd !== undefined) group.cost.usd = (group.cost.usd ?? 0) + usd;
}
