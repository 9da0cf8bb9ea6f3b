import { homedir } from 'node:os';
import type { Quota } from '#agents';
import type { LocalQuota } from '#features/usage';
import type { Database } from '#sqlite';
import { QUOTAS_AT } from '../../core/indexing/index-file.js';

interface Reported {
  readonly agent: string;
  readonly quotas: Quota[];
}

const HOUR_MS = 3_600_000;
const WEEK_HOURS = 168;
/** An account that is in use has a figure in at least one of this many latest logs. */
const LOGS_READ = 500;

/** Gives each account's newest figure for each period, unless it is older than both that period and a week. */
export function latestQuotas(index: Database, others: Reported[]): LocalQuota[] {
  const latest = new Map<string, LocalQuota>();
  for (const { agent, quotas } of [...logged(index), ...others])
    for (const quota of quotas) {
      const key = JSON.stringify([agent, quota.account, quota.limit, quota.hours]);
      const known = latest.get(key);
      if (known && (known.at - quota.at || known.percent - quota.percent) >= 0) continue;
      latest.set(key, { ...quota, agent, account: shortened(quota.account) });
    }
  return [...latest.values()].filter(
    ({ at, hours }) => at > Date.now() - Math.max(hours, WEEK_HOURS) * HOUR_MS,
  );
}

function logged(index: Database): Reported[] {
  return index
    .all<{ agent: string; quotas: string }>(
      `SELECT agent, quotas FROM logs WHERE quotas IS NOT NULL AND NOT is_withheld
       ORDER BY ${QUOTAS_AT} DESC LIMIT ${LOGS_READ}`,
    )
    .map(({ agent, quotas }) => ({ agent, quotas: JSON.parse(quotas) as Quota[] }));
}

function shortened(path: string): string {
  return path.startsWith(`${homedir()}/`) ? `~${path.slice(homedir().length)}` : path;
}
