import type { LocalSession } from '#protocol';

/**
 * Knows on which hosts each session is live. Hosts that share a home all have its transcript, but only
 * one can see its worker, and the others take it for ended.
 */
export class LiveSessions {
  /** The outer key is the agent's own id, and the inner one the host. */
  private readonly places = new Map<string, Map<string, string>>();

  /** Takes a host's latest report of the session, if it has one, and tells whether anything changed. */
  note(host: string, localId: string, session: LocalSession | undefined): boolean {
    const place = session && session.status !== 'ended' ? placeOf(session) : undefined;
    if (this.places.get(localId)?.get(host) === place) return false;
    const hosts = this.places.get(localId) ?? new Map<string, string>();
    if (place) hosts.set(host, place);
    else hosts.delete(host);
    if (hosts.size > 0) this.places.set(localId, hosts);
    else this.places.delete(localId);
    return true;
  }

  /** A host that is offline counts too, since its worker may well go on. */
  isLiveElsewhere(host: string, session: LocalSession): boolean {
    const hosts = this.places.get(session.localId) ?? [];
    return [...hosts].some(([other, place]) => other !== host && place === placeOf(session));
  }
}

function placeOf({ agent, cwd }: LocalSession): string {
  return `${agent} ${cwd}`;
}
