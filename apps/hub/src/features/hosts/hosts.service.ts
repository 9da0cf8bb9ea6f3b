import { Injectable } from '@nestjs/common';
import { isLoopback } from '#client';
import {
  downloadInstaller,
  inviteHost,
  joinHub,
  listHosts,
  revokeHost,
  setHostOwner,
} from '#features/hosts';
import { Refusal } from '#phrases';
import { HostInfo, type FileResult, type InputOf, type Invitation, type ResultOf } from '#protocol';
import { Database } from '#sqlite';
import { AccessEvents } from '../../core/access/access.events.js';
import type { Caller } from '../../core/access/caller.js';
import { Endpoint } from '../../core/access/endpoint.js';
import { HostRecords, type EnrolledHost } from '../../core/access/hosts.repository.js';
import { People } from '../../core/access/people.repository.js';
import { Tokens } from '../../core/access/tokens.repository.js';
import { Audit } from '../../core/audit/audit.repository.js';
import { Handles } from '../../core/conductor/handles.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { Serves, type HttpContext } from '../../core/http/serves.js';
import { Installer } from './installer.service.js';

const INVITING = ['invitation', 'installer'] as const;
const INVITATION_LIFETIME_MS = 24 * 3_600_000;

/** Invites, admits and revokes hosts, and says who owns each. */
@Injectable()
export class HostsService {
  constructor(
    private readonly database: Database,
    private readonly hosts: HostRecords,
    private readonly people: People,
    private readonly tokens: Tokens,
    private readonly audit: Audit,
    private readonly events: AccessEvents,
    private readonly endpoint: Endpoint,
    private readonly installer: Installer,
    private readonly directory: Directory,
  ) {}

  @Handles(listHosts)
  list({ person }: Caller): HostInfo[] {
    return this.directory.describeHosts(person);
  }

  /**
   * A new invitation replaces the host's earlier one. With `again` it is for a host that has joined,
   * which keeps its owner and whoever may reach it, and loses its old token when the invitation is used.
   */
  @Handles(inviteHost)
  async invite(
    caller: Caller,
    { name: host, owner: named, again }: InputOf<typeof inviteHost>,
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

  @Serves(joinHub)
  join({ principal }: HttpContext): ResultOf<typeof joinHub> {
    const { host } = principal as { host: string };
    const { owner } = this.known(host);
    return this.change(() => {
      this.hosts.markJoined(host);
      this.tokens.removeForHost(host, 'host', ...INVITING);
      this.audit.record({ person: { name: owner }, via: 'invitation' }, 'host.joined', { host });
      return { name: host, token: this.tokens.issue({ kind: 'host', host }).token };
    });
  }

  @Handles(setHostOwner)
  setOwner(caller: Caller, { name: host, owner }: InputOf<typeof setHostOwner>): HostInfo {
    this.known(host);
    this.change(() => {
      this.hosts.put(host, this.people.named(owner));
      this.audit.record(caller, 'host.changed', { host, owner });
    });
    return this.directory.host(host)!.info;
  }

  @Handles(revokeHost)
  revoke(caller: Caller, { name: host }: InputOf<typeof revokeHost>): { name: string } {
    this.known(host);
    this.change(() => {
      this.hosts.remove(host);
      this.audit.record(caller, 'host.revoked', { host });
    });
    return { name: host };
  }

  @Serves(downloadInstaller)
  async download(): Promise<FileResult> {
    return { content: [await this.installer.script()] };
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
