import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Refusal } from '#phrases';
import type { Phrase, Proposal, Step } from '#protocol';
import { Database } from '#sqlite';
import { AccessEvents } from '../access/access.events.js';
import { hasRole, reaches, type Caller } from '../access/caller.js';
import { People } from '../access/people.repository.js';
import { Tokens } from '../access/tokens.repository.js';
import { Directory } from '../fleet/directory.service.js';
import { log } from '../log.js';
import type { GrantReference, ProposalRecord } from '../proposals/proposals.repository.js';
import { Proposals } from '../proposals/proposals.service.js';
import { GrantRecords, type Grant } from './grants.repository.js';

/** The core ends a grant for these reasons. Whoever revokes one gives a reason of their own. */
export type Lapse =
  'host revoked' | 'forbidden' | 'restored' | 'access lost' | 'expired' | 'worker exited';

/** A feature says this of the kind of grant that it makes. */
interface GrantKind {
  /** It says what the grant allows, for a list of grants. */
  describe(grant: Grant): Phrase;
  /** This runs inside the transaction that ends the grant, so what it stores is committed with that. */
  ended(grant: Grant, why: Lapse | 'revoked' | (string & {})): void;
}

const EXPIRY_CHECK_MS = 2000;

/** Keeps the grants of every kind, and ends each as soon as it no longer holds. */
@Injectable()
export class Grants implements OnModuleInit, OnModuleDestroy {
  private readonly kinds = new Map<string, GrantKind>();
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
  declare(kind: string, declared: GrantKind): void {
    this.kinds.set(kind, declared);
  }

  describe(grant: Grant): Phrase {
    return this.kinds.get(grant.kind)!.describe(grant);
  }

  /** A feature calls this before it proposes a grant. The host checks again at each use. */
  assertPermitted(kind: string, hosts: string[]): void {
    const host = hosts.find((each) => this.forbids(each, kind));
    if (host) throw new Refusal('grant-forbidden', { kind });
  }

  /** The grant goes to the proposal's author, for its hosts, under its code or the one that it renews. */
  begin(
    kind: string,
    { state, code, grant, authorId, author, tokenId, replyTo, steps }: ProposalRecord,
    limits: Pick<Grant, 'session' | 'worker' | 'endsAt' | 'scope'> = {},
  ): void {
    if (state !== 'confirmed') throw new Error('A grant needs a confirmed proposal.');
    this.records.put({
      code: grant?.code ?? code,
      kind,
      holderId: authorId,
      holder: author,
      tokenId,
      replyTo,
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

  all(): Grant[] {
    return this.stillInForce(this.records.all());
  }

  about(session: string, kind: string): Grant[] {
    return this.stillInForce(this.records.about(session).filter((grant) => grant.kind === kind));
  }

  /** It gives the grants of this kind that the person confirmed in this conversation. */
  inChat(kind: string, { person, via }: Caller): Grant[] {
    return this.stillInForce(this.records.inChat(kind, person.id, via));
  }

  /** This is for a kind whose proposal said that using it keeps it going. */
  prolong(grant: Grant, endsAt: number): void {
    this.records.put({ ...grant, endsAt });
  }

  /**
   * Proposes the steps as the holder and confirms them, so that they are ordinary actions, audited
   * with the grant's code. `onProposed` runs between the two.
   */
  use(
    code: string,
    steps: Step[],
    { replyTo, ...told }: Omit<GrantReference, 'kind' | 'code'> & { replyTo?: string },
    onProposed?: (proposalId: string) => void,
  ): Proposal {
    const grant = this.inForce(code);
    if (!grant || !steps.every(({ host }) => grant.hosts.includes(host)))
      throw new Refusal('access-lost');
    const { kind, holderId, tokenId } = grant;
    const caller = { person: this.people.byId(holderId)!, tokenId, via: `${kind} ${code}` };
    const { id } = this.proposals.propose(caller, steps, {
      grant: { ...told, kind, code },
      replyTo,
    });
    onProposed?.(id);
    return this.proposals.confirm(caller, id);
  }

  /** Ending a grant that has already ended does nothing. */
  end(code: string, why: string): void {
    const grant = this.records.find(code);
    if (!grant) return;
    this.database.transaction(() => {
      this.records.remove(code);
      this.kinds.get(grant.kind)?.ended(grant, why);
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

  private stillInForce(grants: Grant[]): Grant[] {
    const holding = grants.filter((grant) => !this.lapseOf(grant));
    if (holding.length < grants.length) this.endLapsed(grants);
    return holding;
  }

  forbids(host: string, kind: string): boolean {
    return this.directory.host(host)?.report.grants?.includes(kind) === false;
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
    if (hosts.some((host) => this.forbids(host, grant.kind))) return 'forbidden';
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
