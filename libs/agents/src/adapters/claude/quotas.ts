import { dirname } from 'node:path';
import type { Quota, StatusLine } from '../../contract/index.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { countIn } from '../../shared/messages/content.js';
import { isPercentage, resetTimeIn } from '../../shared/messages/quotas.js';

interface StatusLineInput {
  transcript_path?: unknown;
  context_window?: { context_window_size?: unknown };
  rate_limits?: Record<string, { used_percentage?: unknown; resets_at?: unknown } | null>;
}

interface LimitRecord {
  timestamp?: string;
  quotaLimits?: { status?: unknown; resetsAt?: unknown; rateLimitType?: unknown };
}

const PERIOD_HOURS: Record<string, number> = { five_hour: 5, seven_day: 168 };

/** Only its status line is told how much of a subscription is used. */
export const claudeStatusLine: StatusLine = {
  setting: 'statusLine',
  read(input, at) {
    const {
      transcript_path: path,
      context_window: context,
      rate_limits: limits,
    } = input as StatusLineInput;
    // A transcript is at FOLDER/projects/PROJECT/SESSION.jsonl.
    const account = dirname(dirname(dirname(stringIn(path) ?? '')));
    const quotas = Object.entries(limits ?? {}).flatMap(([name, used]) => {
      const [period, percent] = [periodNamed(name), used?.used_percentage];
      if (!period || !isPercentage(percent)) return [];
      return { account, ...period, percent, resetsAt: resetTimeIn(used?.resets_at), at };
    });
    return { quotas, window: countIn(context?.context_window_size) || undefined };
  },
};

/** When a limit is hit, the status line keeps its last figure, and only the transcript tells. */
export function exhaustedQuotaIn(
  { quotaLimits, timestamp }: LimitRecord,
  account: string,
): Quota[] {
  if (quotaLimits?.status !== 'rejected') return [];
  const [period, at] = [
    periodNamed(String(quotaLimits.rateLimitType)),
    Date.parse(timestamp ?? ''),
  ];
  const resetsAt = resetTimeIn(quotaLimits.resetsAt);
  return period && at ? [{ account, ...period, percent: 100, resetsAt, at }] : [];
}

/** A name such as `seven_day_opus` is that of one model's own allowance. */
function periodNamed(name: string): Pick<Quota, 'hours' | 'limit'> | undefined {
  const [, period, limit] = /^(five_hour|seven_day)(?:_(.+))?$/.exec(name) ?? [];
  return period ? { hours: PERIOD_HOURS[period]!, limit } : undefined;
}
