import type { LocalQuota, Quota } from '#features/usage';

const HOUR_MS = 3_600_000;

/** Lists the hosts' figures by account. One whose period is over loses its percentage. */
export function quotasOf(hosts: { host: string; quotas: LocalQuota[] }[], now: number): Quota[] {
  const distinct = new Map<string, Quota>();
  for (const { host, quotas } of hosts)
    for (const quota of quotas) {
      const { agent, account, limit, hours, at, resetsAt = at + hours * HOUR_MS } = quota;
      // Hosts that share a home give the very same figure.
      const key = JSON.stringify([agent, account, limit, hours, at, quota.percent]);
      const percent = resetsAt > now ? quota.percent : undefined;
      if (!distinct.has(key)) distinct.set(key, { host, ...quota, percent });
    }
  const nameOf = ({ host, agent, account, limit }: Quota): string =>
    [host, agent, account, limit].join();
  return [...distinct.values()].sort(
    (a, b) => nameOf(a).localeCompare(nameOf(b)) || a.hours - b.hours,
  );
}
