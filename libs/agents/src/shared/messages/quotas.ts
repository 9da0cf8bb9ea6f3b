import type { Provenance, Quota } from '../../contract/index.js';
import { countIn } from './content.js';

/** Agents give the end of a period in seconds since 1970. */
export function resetTimeIn(seconds: unknown): number | undefined {
  return countIn(seconds) * 1000 || undefined;
}

export function isPercentage(value: unknown): value is number {
  return typeof value === 'number' && value >= 0;
}

/** The new quotas take the place of all that a log said before of the same limit. */
export function noteQuotas(state: Provenance, quotas: Quota[]): void {
  if (quotas.length === 0) return;
  const others = state.quotas?.filter(({ limit }) => limit !== quotas[0]!.limit) ?? [];
  state.quotas = [...others, ...quotas];
}
