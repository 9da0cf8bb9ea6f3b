import { splitSessionId, type Session } from '#protocol';
import { reaches } from '../access/caller.js';
import type { FleetChange } from '../fleet/directory.service.js';
import { callerOf, type Client } from './client.js';
import { throttled } from './throttled.js';

/** Changes that come closer together than this share a message. */
const GAP_MS_PER_CLIENT = 0.2;

/** Tells clients of changed sessions, encoding each message once for all who may see the same. */
export class SessionBroadcast {
  /** Nothing stands for a session that is gone. */
  private readonly waiting = new Map<string, Session | undefined>();
  private readonly soon = throttled(
    () => this.clients.size * GAP_MS_PER_CLIENT,
    () => this.flush(),
  );

  constructor(private readonly clients: ReadonlySet<Client>) {}

  add({ changed, removed }: FleetChange): void {
    if (this.clients.size === 0) return;
    for (const id of removed) this.waiting.set(id, undefined);
    for (const session of changed) this.waiting.set(session.id, session);
    if (this.waiting.size > 0) this.soon();
  }

  private flush(): void {
    const alike = new Map<number | 'everything', Client[]>();
    for (const client of this.clients) {
      const { person } = callerOf(client);
      const reach = person.hosts ? person.id : 'everything';
      if (client.data.wantsFleet) alike.set(reach, [...(alike.get(reach) ?? []), client]);
    }
    for (const clients of alike.values()) {
      const { person } = callerOf(clients[0]!);
      const visible = [...this.waiting].filter(([id]) => reaches(person, splitSessionId(id).host));
      if (visible.length === 0) continue;
      clients[0]!.nsp.to(clients.map(({ id }) => id)).emit('sessions', {
        changed: visible.flatMap(([, session]) => session ?? []),
        removed: visible.flatMap(([id, session]) => (session ? [] : id)),
      });
    }
    this.waiting.clear();
  }
}
