import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Refusal } from '#phrases';
import type { Phrase, Step } from '#protocol';
import { Database } from '#sqlite';
import { AccessEvents } from '../access/access.events.js';
import { hasRole, reaches } from '../access/caller.js';
import { People } from '../access/people.repository.js';
import { Tokens } from '../access/tokens.repository.js';
import { Directory } from '../fleet/directory.service.js';
import { log } from '../log.js';
import type { ProposalRecord } from '../proposals/proposals.repository.js';
import { Proposals } from '../proposals/proposals.service.js';
import { GrantRecords, type Grant } from './grants.repository.js';

/** The core ends a grant for these reasons. Whoever revokes one gives a reason of their own. */
export type Lapse = 'host revoked' | 'restored' | 'access lost' | 'expired' | 'worker exited';

/** This runs inside the transaction that ends the grant, so what it stores is committed with that. */
type EndListener = (grant: Grant, why: Lapse | (string & {})) => void;

const EXPIRY_CHECK_MS = 2000;

/** Keeps the grants of every kind, and ends each as soon as it no longer holds. */
@Injectable()
export class Grants implements OnModuleInit, OnModuleDestroy {
  private readonly kinds = new Map<string, EndListener>();
  private readonly expiry = setInterval(
    () => log.guard('Expiring grants', () => this.endLapsed(this.records.overdue(Date.now()))),
    EXPIRY_CHECK_MS,
  ).unref();

  constructor(
    private readonly database: Database,
    private readonly records: GrantRecords,
    private readonly proposals: Proposals,
    private readonly people: People,
    private readonly tokens: Tokens,
    private readonly directory: Directory,
    access: AccessEvents,
  ) {
    access.on('changed', () => this.endLapsed(records.all()));
    directory.on('worker', (session) => this.endLapsed(records.about(session)));
  }

  /** A feature calls this from a constructor, since stored grants may end while the hub starts. */
  declare(kind: string, onEnd: EndListener): void {
    this.kinds.set(kind, onEnd);
  }

  /** The grant goes to the proposal's author, for its hosts, under its code or the one that it renews. */
  begin(
    kind: string,
    { state, code, grant, authorId, author, tokenId, steps }: ProposalRecord,
    limits: Pick<Grant, 'session' | 'worker' | 'endsAt'> = {},
  ): void {
    if (state !== 'confirmed') throw new Error('A grant needs a confirmed proposal.');
    this.records.put({
      code: grant?.code ?? code,
      kind,
      holderId: authorId,
      holder: author,
      tokenId,
      hosts: [...new Set(steps.map(({ host }) => host))],
      ...limits,
    });
  }

  /** A grant is checked again here, so that none is relied on between its lapse and the next sweep. */
  inForce(code: string): Grant | undefined {
    const grant = this.records.find(code);
    const lapse = grant && this.lapseOf(grant);
    if (!lapse) return grant;
    this.end(code, lapse);
    return undefined;
  }

  /**
   * Proposes the steps as the holder and confirms them, so that they are ordinary actions, audited
   * with the grant's code. `onProposed` runs between the two.
   */
  use(
    code: string,
    steps: Step[],
    { label, replyTo }: { label: Phrase; replyTo?: string },
    onProposed: (proposalId: string) => void,
  ): void {
    const grant = this.inForce(code);
    if (!grant || !steps.every(({ host }) => grant.hosts.includes(host)))
      throw new Refusal('access-lost');
    const { kind, holderId, tokenId } = grant;
    const caller = { person: this.people.byId(holderId)!, tokenId, via: `${kind} ${code}` };
    const { id } = this.proposals.propose(caller, steps, { grant: { kind, code, label }, replyTo });
    onProposed(id);
    this.proposals.confirm(caller, id);
  }

  /** Ending a grant that has already ended does nothing. */
  end(code: string, why: string): void {
    const grant = this.records.find(code);
    if (!grant) return;
    this.database.transaction(() => {
      this.records.remove(code);
      this.kinds.get(grant.kind)?.(grant, why);
    });
  }

  /** This is for a kind that cannot outlive the hub's process. */
  endAll(kind: string, why: string): void {
    for (const grant of this.records.all()) if (grant.kind === kind) this.end(grant.code, why);
  }

  onModuleInit(): void {
    this.endLapsed(this.records.all());
  }

  onModuleDestroy(): void {
    clearInterval(this.expiry);
  }

  private endLapsed(grants: Grant[]): void {
    const lapsed = grants.filter((grant) => this.lapseOf(grant));
    // One transaction costs one write to the disk, however many grants a person loses at once.
    if (lapsed.length > 0)
      this.database.transaction(() => lapsed.forEach(({ code }) => this.inForce(code)));
  }

  private lapseOf(grant: Grant): Lapse | undefined {
    const { hosts, wasRestored, endsAt = Infinity, session, worker } = grant;
    if (!hosts.every((host) => this.directory.host(host))) return 'host revoked';
    if (wasRestored) return 'restored';
    if (!this.hasAccess(grant)) return 'access lost';
    if (endsAt <= Date.now()) return 'expired';
    if (session && this.directory.session(session)?.worker !== worker) return 'worker exited';
    return undefined;
  }

  private hasAccess({ holderId, tokenId, hosts }: Grant): boolean {
    const holder = this.people.byId(holderId);
    if (!holder || (tokenId !== undefined && !this.tokens.exists(tokenId))) return false;
    return hasRole(holder, 'operator') && hosts.every((host) => reaches(holder, host));
  }
}
