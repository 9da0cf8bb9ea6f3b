import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { releaseCall, typeCall } from '#features/terminal';
import { Refusal } from '#phrases';
import type { Step } from '#protocol';
import { isAction, type ActionOf } from '#registry/actions';
import { AccessEvents } from '../../core/access/access.events.js';
import { hasRole, reaches, requireInPerson, type Caller } from '../../core/access/caller.js';
import { People } from '../../core/access/people.repository.js';
import { Audit } from '../../core/audit/audit.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { log } from '../../core/log.js';
import { Actions } from '../../core/proposals/actions.service.js';
import { ProposalEvents } from '../../core/proposals/proposal.events.js';
import { ProposalRecords } from '../../core/proposals/proposals.repository.js';

/** Somebody who has a keyboard, or has confirmed a lease that its host has yet to grant. */
interface Claim {
  readonly holderId: number;
  readonly holder: string;
  readonly endsAt: number;
}

interface Lease extends Claim {
  readonly code: string;
  readonly host: string;
  readonly session: string;
  readonly worker: string;
  readonly expiry: NodeJS.Timeout;
  typed: number;
  /** Its holder has stopped watching, as when a tab dies, so it keeps nobody else waiting. */
  isUnattended: boolean;
}

/** Confirmed leases on workers' keyboards, one at a time for each. The audit counts the keys but does not keep them. */
@Injectable()
export class Leases implements OnModuleDestroy {
  private readonly leases = new Map<string, Lease>();

  constructor(
    private readonly links: HostLinks,
    private readonly audit: Audit,
    private readonly actions: Actions,
    private readonly records: ProposalRecords,
    people: People,
    proposals: ProposalEvents,
    access: AccessEvents,
  ) {
    proposals.on('proposing', ({ person }, { steps }) => this.assertFree(person.id, steps));
    proposals.on('confirming', ({ authorId, steps }) => this.assertFree(authorId, steps));
    proposals.on('finishing', ({ authorId, author, code }, { action, state, host, session }) => {
      if (!isAction(action, 'lease') || !session || state !== 'done') return;
      // An earlier one may be left from a tab that was closed without giving it back.
      for (const [id, held] of this.leases) if (held.session === session) this.end(id, 'replaced');
      const expire = (): void =>
        log.guard('Ending a lease', () => this.end(action.lease, 'expired'));
      const expiry = setTimeout(expire, action.minutes * 60_000).unref();
      this.leases.set(action.lease, {
        holderId: authorId,
        holder: author,
        code,
        host,
        session,
        worker: action.worker,
        endsAt: Date.now() + action.minutes * 60_000,
        expiry,
        typed: 0,
        isUnattended: false,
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
    lease.isUnattended = false;
    await this.links.call(lease.host, typeCall, { lease: id, keys });
    lease.typed += keys.length;
  }

  /** Call when somebody starts to watch a terminal, and call the result when they stop. */
  attend({ person }: Caller, session: string): () => void {
    const mark = (isUnattended: boolean): void => {
      for (const lease of this.leases.values())
        if (lease.holderId === person.id && lease.session === session)
          lease.isUnattended = isUnattended;
    };
    mark(false);
    return () => mark(true);
  }

  release(caller: Caller, id: string): void {
    this.held(caller, id);
    this.end(id, 'released');
  }

  onModuleDestroy(): void {
    for (const id of this.leases.keys()) this.end(id, 'hub stopped');
  }

  private assertFree(personId: number, steps: readonly Step[]): void {
    for (const { action, session } of steps) {
      if (!isAction(action, 'lease') || !session) continue;
      const other = this.claimsOn(session, action.worker).find(
        ({ holderId }) => holderId !== personId,
      );
      if (!other) continue;
      const minutes = Math.ceil((other.endsAt - Date.now()) / 60_000);
      throw new Refusal('lease-taken', { holder: other.holder, minutes });
    }
  }

  private claimsOn(session: string, worker: string): Claim[] {
    const held = [...this.leases.values()].filter(
      (lease) => lease.session === session && lease.worker === worker && !lease.isUnattended,
    );
    const underWay = this.actions
      .line(session)
      .filter(({ kind }) => kind === 'lease')
      .map(({ proposalId, step }) => {
        const { authorId, author, steps } = this.records.find(proposalId)!;
        const { minutes } = steps[step]!.action as ActionOf<'lease'>;
        return { holderId: authorId, holder: author, endsAt: Date.now() + minutes * 60_000 };
      });
    return [...held, ...underWay];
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
    this.links.call(host, releaseCall, { lease: id }).catch(() => {});
    this.audit.record({ person: { name: holder }, via: 'hub' }, 'lease.ended', {
      host,
      session,
      code,
      why,
      typed,
    });
  }
}
