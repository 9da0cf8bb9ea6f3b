import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { releaseCall, typeCall } from '#features/terminal';
import { phrase, Refusal } from '#phrases';
import type { Step } from '#protocol';
import { isAction, type ActionOf } from '#registry/actions';
import { Database } from '#sqlite';
import { requireInPerson, type Caller } from '../../core/access/caller.js';
import { Audit } from '../../core/audit/audit.repository.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import type { Grant } from '../../core/grants/grants.repository.js';
import { Grants } from '../../core/grants/grants.service.js';
import { log } from '../../core/log.js';
import { ActionRecords } from '../../core/proposals/actions.repository.js';
import { ProposalEvents } from '../../core/proposals/proposal.events.js';
import { ProposalRecords } from '../../core/proposals/proposals.repository.js';

const KIND = 'lease';

/** Somebody has a keyboard, or has confirmed a lease that its host has yet to accept. */
type Claim = Pick<Grant, 'holderId' | 'holder' | 'endsAt'>;

/** What the hub knows of a lease besides its grant. None of it outlives the hub's process. */
interface Keyboard {
  /** The host and the holder's client know the lease by this id. */
  readonly lease: string;
  readonly code: string;
  readonly holderId: number;
  readonly session: string;
  typed: number;
  /** Its holder has stopped watching, as when a tab dies, so it keeps nobody else waiting. */
  isUnattended: boolean;
}

/** A lease is a grant of one worker's keyboard. The audit counts the keys but does not keep them. */
@Injectable()
export class Leases implements OnModuleInit, OnModuleDestroy {
  /** The key is the session, since its keyboard has one holder at a time. */
  private readonly keyboards = new Map<string, Keyboard>();

  constructor(
    private readonly database: Database,
    private readonly grants: Grants,
    private readonly links: HostLinks,
    private readonly audit: Audit,
    private readonly actions: ActionRecords,
    private readonly records: ProposalRecords,
    proposals: ProposalEvents,
  ) {
    grants.declare(KIND, {
      describe: () => phrase('grant-lease'),
      ended: (grant, why) => this.noteEnded(grant, why),
    });
    proposals.on('proposing', ({ person }, { steps }) => this.assertFree(person.id, steps));
    proposals.on('confirming', ({ authorId, steps }) => this.assertFree(authorId, steps));
    proposals.on('finishing', (proposal, { action, state, session }) => {
      if (!isAction(action, 'lease') || !session || state !== 'done') return;
      const { lease, worker, minutes } = action;
      const { code, authorId: holderId } = proposal;
      // An earlier lease may be left from a tab that was closed without giving it back.
      const earlier = this.keyboards.get(session);
      if (earlier) grants.end(earlier.code, 'replaced');
      const endsAt = Math.round(Date.now() + minutes * 60_000);
      grants.begin(KIND, proposal, { session, worker, endsAt });
      const keyboard = { lease, code, holderId, session, typed: 0, isUnattended: false };
      database.afterCommit(() => this.keyboards.set(session, keyboard));
    });
  }

  async type(caller: Caller, lease: string, keys: string): Promise<void> {
    const { keyboard, grant } = this.held(caller, lease);
    keyboard.isUnattended = false;
    await this.links.call(grant.hosts[0]!, typeCall, { lease, keys });
    keyboard.typed += keys.length;
  }

  /** Call this when somebody starts to watch a terminal, and call its result when they stop. */
  attend({ person }: Caller, session: string): () => void {
    const mark = (isUnattended: boolean): void => {
      const keyboard = this.keyboards.get(session);
      if (keyboard?.holderId === person.id) keyboard.isUnattended = isUnattended;
    };
    mark(false);
    return () => mark(true);
  }

  release(caller: Caller, lease: string): void {
    this.grants.end(this.held(caller, lease).grant.code, 'released');
  }

  /** A hub that was killed had no chance to end its leases. */
  onModuleInit(): void {
    this.onModuleDestroy();
  }

  onModuleDestroy(): void {
    log.guard('Ending leases', () => this.grants.endAll(KIND, 'hub stopped'));
  }

  private assertFree(personId: number, steps: readonly Step[]): void {
    for (const { action, host, session } of steps) {
      if (!isAction(action, 'lease') || !session) continue;
      this.grants.assertPermitted(KIND, [host]);
      const other = this.claimsOn(session).find(({ holderId }) => holderId !== personId);
      if (!other) continue;
      const minutes = Math.ceil((other.endsAt! - Date.now()) / 60_000);
      throw new Refusal('lease-taken', { holder: other.holder, minutes });
    }
  }

  private claimsOn(session: string): Claim[] {
    const keyboard = this.keyboards.get(session);
    const held = keyboard && !keyboard.isUnattended && this.grants.inForce(keyboard.code);
    const underWay = this.actions
      .openOn(session)
      .filter(({ kind }) => kind === 'lease')
      .map(({ proposalId, step }) => {
        const { authorId, author, steps } = this.records.find(proposalId)!;
        const { minutes } = steps[step]!.action as ActionOf<'lease'>;
        return { holderId: authorId, holder: author, endsAt: Date.now() + minutes * 60_000 };
      });
    return held ? [held, ...underWay] : underWay;
  }

  private held(caller: Caller, lease: string): { keyboard: Keyboard; grant: Grant } {
    requireInPerson(caller);
    const keyboard = [...this.keyboards.values()].find((each) => each.lease === lease);
    const grant = keyboard && this.grants.inForce(keyboard.code);
    if (!keyboard || grant?.holderId !== caller.person.id) throw new Refusal('lease-over');
    return { keyboard, grant };
  }

  private noteEnded({ holder, code, hosts: [host], session }: Grant, why: string): void {
    const keyboard = this.keyboards.get(session!);
    const detail = { host, session, code, why, typed: keyboard?.typed };
    this.audit.record({ person: { name: holder }, via: 'hub' }, 'lease.ended', detail);
    if (!keyboard) return;
    this.database.afterCommit(() => {
      this.keyboards.delete(keyboard.session);
      // If the host cannot be told, its own copy runs out, and the hub passes on no more keys.
      this.links.call(host!, releaseCall, { lease: keyboard.lease }).catch(() => {});
    });
  }
}
