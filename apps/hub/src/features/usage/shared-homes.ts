// Hosts that share a home read the same transcripts, and each reports all that is in them.
import { totalOf, type LocalSpending } from '#features/usage';

/**
 * Takes each host's spending, and leaves what several report with the one that has read the most of
 * it, or else with the first. A copied session that went on separately starts at other times, and stays.
 */
export function withoutRepeats(hosts: LocalSpending[][]): LocalSpending[][] {
  const shared = sessionsOnSeveral(hosts);
  if (shared.size === 0) return hosts;
  const fullest = new Map<string, { host: number; tokens: number }>();
  for (const [host, spending] of hosts.entries()) {
    const sums = new Map<string, number>();
    for (const spent of spending.filter(({ localId }) => shared.has(localId)))
      sums.set(keyOf(spent), (sums.get(keyOf(spent)) ?? 0) + totalOf(spent));
    for (const [key, tokens] of sums)
      if (tokens > (fullest.get(key)?.tokens ?? -1)) fullest.set(key, { host, tokens });
  }
  return hosts.map((spending, host) =>
    spending.filter(
      (spent) => !shared.has(spent.localId) || fullest.get(keyOf(spent))!.host === host,
    ),
  );
}

function sessionsOnSeveral(hosts: LocalSpending[][]): Set<string> {
  const [firstHost, shared] = [new Map<string, number>(), new Set<string>()];
  if (hosts.length < 2) return shared;
  for (const [host, spending] of hosts.entries())
    for (const { localId } of spending) {
      if (!firstHost.has(localId)) firstHost.set(localId, host);
      else if (firstHost.get(localId) !== host) shared.add(localId);
    }
  return shared;
}

function keyOf({ localId, agent, model, slot, longerThan, isFast }: LocalSpending): string {
  return [localId, agent, model, slot, longerThan, isFast].join();
}
