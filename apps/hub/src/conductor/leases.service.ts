import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Refusal } from '#text';
import { AccessEvents } from '../access/access.events.js';
import { hasRole, reaches, requireInPerson, type Caller } from '../access/caller.js';
import { People } from '../access/people.repository.js';
import { Audit } from '../audit/audit.service.js';
import { HostLinks } from '../fleet/host-links.service.js';
import { log } from '../log.js';
import { ProposalEvents } from '../proposals/proposal.events.js';

interface Lease {
  readonly holderId: number;
  readonly holder: string;
  readonly code: string;
  readonly host: string;
  readonly session: string;
  readonly expiry: NodeJS.Timeout;
  typed: number;
}

/** Confirmed leases on workers' keyboards. The audit counts the keys but does not keep them. */
@Injectable()
export class Leases implements OnModuleDestroy {
  private readonly leases = new Map<string, Lease>();

  constructor(
    private readonly links: HostLinks,
    private readonly audit: Audit,
    people: People,
    proposals: ProposalEvents,
    access: AccessEvents,
  ) {
    proposals.on('finishing', ({ authorId, author, code }, { action, state, host, session }) => {
      if (action.kind !== 'lease' || state !== 'done') return;
      const expire = (): void =>
        log.guard('Ending a lease', () => this.end(action.lease, 'expired'));
      const expiry = setTimeout(expire, action.minutes * 60_000).unref();
      this.leases.set(action.lease, {
        holderId: authorId,
        holder: author,
        code,
        host,
        session,
        expiry,
        typed: 0,
      });
    });
    access.on('changed', () => {
      for (const [id, { holderId, host }] of this.leases) {
        const person = people.byId(holderId);
        if (!person || !hasRole(person, 'operator') || !reaches(person, host))
          this.end(id, 'access lost');
      }
    });
  }

  async type(caller: Caller, id: string, keys: string): Promise<void> {
    const lease = this.held(caller, id);
    await this.links.call(lease.host, 'terminal.type', { lease: id, keys });
    lease.typed += keys.length;
  }

  release(caller: Caller, id: string): void {
    this.held(caller, id);
    this.end(id, 'released');
  }

  onModuleDestroy(): void {
    for (const id of this.leases.keys()) this.end(id, 'hub stopped');
  }

  private held(caller: Caller, id: string): Lease {
    requireInPerson(caller);
    const lease = this.leases.get(id);
    if (lease?.holderId !== caller.person.id) throw new Refusal('lease-over');
    return lease;
  }

  private end(id: string, why: string): void {
    const { holder, code, host, session, expiry, typed } = this.leases.get(id)!;
    clearTimeout(expiry);
    this.leases.delete(id);
    // If the host cannot be told, its own copy runs out, and the hub passes on no more keys.
    this.links.call(host, 'terminal.release', { lease: id }).catch(() => {});
    this.audit.record({ person: { name: holder }, via: 'hub' }, 'lease.ended', {
      host,
      session,
      code,
      why,
      typed,
    });
  }
}
