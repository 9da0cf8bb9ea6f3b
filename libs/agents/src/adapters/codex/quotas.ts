import type { Quota } from '../../contract/index.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { countIn } from '../../shared/messages/content.js';
import { isPercentage, resetTimeIn } from '../../shared/messages/quotas.js';

export interface RateLimits {
  limit_id?: unknown;
  limit_name?: unknown;
  primary?: Record<string, unknown> | null;
  secondary?: Record<string, unknown> | null;
}

/** Which of the two periods is the week depends on the plan, so each goes by its length. */
export function quotasIn(limits: RateLimits, account: string, at: number): Quota[] {
  const id = stringIn(limits.limit_id);
  const limit = id && id !== 'codex' ? (stringIn(limits.limit_name) ?? id) : undefined;
  return [limits.primary, limits.secondary].flatMap((period) => {
    const hours = Math.round(countIn(period?.window_minutes) / 60);
    if (!period || !hours || !isPercentage(period.used_percent)) return [];
    // Older versions give the time that is left.
    const left = countIn(period.resets_in_seconds) * 1000;
    const resetsAt = resetTimeIn(period.resets_at) ?? (left ? at + left : undefined);
    return { account, limit, hours, percent: period.used_percent, resetsAt, at };
  });
}
