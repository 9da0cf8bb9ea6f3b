import { Injectable } from '@nestjs/common';
import { listAuditProposals, listAuditRecords } from '#features/audit';
import { AuditRecord, Proposal, type InputOf } from '#protocol';
import { hasRole, type Caller } from '../../core/access/caller.js';
import { Audit } from '../../core/audit/audit.repository.js';
import { Handles } from '../../core/conductor/handles.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { ProposalRecords } from '../../core/proposals/proposals.repository.js';
import { Proposals } from '../../core/proposals/proposals.service.js';

const DEFAULT_COUNT = 50;

@Injectable()
export class AuditService {
  constructor(
    private readonly audit: Audit,
    private readonly directory: Directory,
    private readonly records: ProposalRecords,
    private readonly proposals: Proposals,
  ) {}

  @Handles(listAuditRecords)
  find(caller: Caller, filter: InputOf<typeof listAuditRecords>): AuditRecord[] {
    return this.audit.find({ last: DEFAULT_COUNT, ...filter }, this.hostsOf(caller));
  }

  @Handles(listAuditProposals)
  latest(caller: Caller, filter: InputOf<typeof listAuditProposals>): Proposal[] {
    return this.records
      .latest({ last: DEFAULT_COUNT, ...filter }, this.hostsOf(caller))
      .map((record) => this.proposals.present(record));
  }

  /** An admin also reads what concerns no host, and hosts that are gone. */
  private hostsOf({ person }: Caller): Set<string> | undefined {
    return hasRole(person, 'admin')
      ? undefined
      : new Set(this.directory.hostsOf(person).map(({ name }) => name));
  }
}
