import { Injectable } from '@nestjs/common';
import { isLoopback } from '#client';
import { Refusal } from '#phrases';
import type { Invitation } from '#protocol';
import { Database } from '#sqlite';
import { Audit } from '../audit/audit.repository.js';
import { AccessEvents } from './access.events.js';
import type { Caller } from './caller.js';
import { Endpoint } from './endpoint.js';
import { HostRecords, type EnrolledHost } from './hosts.repository.js';
import { Installer } from './installer.service.js';
import { People } from './people.repository.js';
import { Tokens } from './tokens.repository.js';

const INVITING = ['invitation', 'installer'] as const;
const INVITATION_LIFETIME_MS = 24 * 3_600_000;

/** Invites, admits and revokes hosts, and says who owns each. */
@Injectable()
export class Enrolment {
  constructor(
    private readonly database: Database,
    private readonly hosts: HostRecords,
    private readonly people: People,
    private readonly tokens: Tokens,
    private readonly audit: Audit,
    private readonly events: AccessEvents,
    private readonly endpoint: Endpoint,
    private readonly installer: Installer,
  ) {}

  /**
   * A new invitation replaces the host's earlier one. With `again` it is for a host that has joined,
   * which keeps its owner and whoever may reach it, and loses its old token when the invitation is used.
   */
  async invite(
    caller: Caller,
    host: string,
    { owner: named, again }: { owner?: string; again?: boolean },
  ): Promise<Invitation> {
    const known = this.find(host);
    if (known?.joinedAt && !again) throw new Refusal('host-exists', { host });
    const owner = named ?? known?.owner ?? caller.person.name;
    const expiresAt = Date.now() + INVITATION_LIFETIME_MS;
    const [token, key] = this.change(() => {
      this.hosts.put(host, this.people.named(owner));
      this.tokens.removeForHost(host, ...INVITING);
      this.audit.record(caller, 'host.invited', { host, owner });
      return INVITING.map((kind) => this.tokens.issue({ kind, host, expiresAt }).token);
    }) as [string, string];
    const url = this.endpoint.publicUrl;
    const command = await this.installer.command(url, token, key);
    return { host, token, expiresAt, url, command, isLoopback: isLoopback(new URL(url).hostname) };
  }

  join(host: string): { name: string; token: string } {
    const { owner } = this.known(host);
    return this.change(() => {
      this.hosts.markJoined(host);
      this.tokens.removeForHost(host, 'host', ...INVITING);
      this.audit.record({ person: { name: owner }, via: 'invitation' }, 'host.joined', { host });
      return { name: host, token: this.tokens.issue({ kind: 'host', host }).token };
    });
  }

  setOwner(caller: Caller, host: string, owner: string): void {
    this.known(host);
    this.change(() => {
      this.hosts.put(host, this.people.named(owner));
      this.audit.record(caller, 'host.changed', { host, owner });
    });
  }

  revoke(caller: Caller, host: string): void {
    this.known(host);
    this.change(() => {
      this.hosts.remove(host);
      this.audit.record(caller, 'host.revoked', { host });
    });
  }

  private find(host: string): EnrolledHost | undefined {
    return this.hosts.all().find(({ name }) => name === host);
  }

  private known(host: string): EnrolledHost {
    const enrolled = this.find(host);
    if (!enrolled) throw new Refusal('host-unknown', { host });
    return enrolled;
  }

  private change<Result>(work: () => Result): Result {
    const result = this.database.transaction(work);
    this.events.emit('changed');
    return result;
  }
}
