import { Injectable } from '@nestjs/common';
import { listGrants, revokeGrant, type GrantInfo } from '#features/grants';
import { phrase, Refusal } from '#phrases';
import type { InputOf } from '#protocol';
import { masked } from '#secrets';
import { Database } from '#sqlite';
import { labelOf } from '#wording';
import { hasRole, reaches, type Caller } from '../../core/access/caller.js';
import { Audit } from '../../core/audit/audit.repository.js';
import { Handles } from '../../core/conductor/handles.js';
import { Directory } from '../../core/fleet/directory.service.js';
import type { Grant } from '../../core/grants/grants.repository.js';
import { Grants } from '../../core/grants/grants.service.js';
import { Outbox } from '../../core/notify/outbox.repository.js';

@Injectable()
export class GrantsService {
  constructor(
    private readonly database: Database,
    private readonly grants: Grants,
    private readonly directory: Directory,
    private readonly audit: Audit,
    private readonly outbox: Outbox,
  ) {}

  /** Those that end soonest come first. */
  @Handles(listGrants)
  list(caller: Caller): GrantInfo[] {
    const end = ({ endsAt }: Grant): number => endsAt ?? Number.MAX_SAFE_INTEGER;
    return this.grants
      .all()
      .filter((grant) => this.concerns(caller, grant))
      .sort((a, b) => end(a) - end(b))
      .map((grant) => this.present(caller, grant));
  }

  @Handles(revokeGrant)
  revoke(caller: Caller, { code }: InputOf<typeof revokeGrant>): GrantInfo {
    const grant = this.grants.inForce(code);
    if (!grant || !this.concerns(caller, grant)) throw new Refusal('grant-unknown', { code });
    const { kind, holderId, holder, replyTo, hosts, session } = grant;
    const shown = this.present(caller, grant);
    this.database.transaction(() => {
      for (const host of hosts)
        this.audit.record(caller, 'grant.revoked', { host, session, code, kind, holder });
      this.grants.end(code, 'revoked');
      if (holderId === caller.person.id) return;
      const phrases = [phrase('grant-revoked-by', { name: caller.person.name, code })];
      this.outbox.add({ personId: holderId, conversation: replyTo }, { phrases });
    });
    return shown;
  }

  private concerns({ person }: Caller, { holderId, hosts }: Grant): boolean {
    const isOwner = hosts.some((host) => this.directory.host(host)?.enrolled.owner === person.name);
    return holderId === person.id || isOwner || hasRole(person, 'admin');
  }

  /** An owner may end a grant that also covers hosts which they do not reach, but learns nothing of those. */
  private present({ person }: Caller, grant: Grant): GrantInfo {
    const { code, kind, holder, session, endsAt } = grant;
    const hosts = grant.hosts.filter((host) => reaches(person, host));
    const about = session === undefined ? undefined : this.directory.session(session);
    const allows =
      hosts.length === grant.hosts.length
        ? this.grants.describe(grant)
        : phrase('grant-of-kind', { kind });
    const label = about && masked(labelOf(about));
    return { code, kind, holder, hosts, session, label, allows, endsAt };
  }
}
