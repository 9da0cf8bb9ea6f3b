import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { AuditRecord, Proposal } from '#protocol';
import { hasRole, type Caller } from '../access/caller.js';
import { Audit } from '../audit/audit.service.js';
import { Directory } from '../fleet/directory.service.js';
import { ProposalRecords } from '../proposals/proposals.repository.js';
import { Proposals } from '../proposals/proposals.service.js';
import { CurrentCaller } from './auth.guard.js';
import { AuditFilter } from './dto/access.dto.js';
import { Gives } from './openapi.js';

@Controller('api/audit')
export class AuditController {
  constructor(
    private readonly audit: Audit,
    private readonly directory: Directory,
    private readonly records: ProposalRecords,
    private readonly proposals: Proposals,
  ) {}

  @Get()
  @Gives(
    z.array(AuditRecord),
    'What was done on the hosts that you reach; for an admin, everything.',
  )
  find(@CurrentCaller() caller: Caller, @Query() filter: AuditFilter): AuditRecord[] {
    return this.audit.find(filter, this.hostsOf(caller));
  }

  @Get('proposals')
  @Gives(z.array(Proposal), "Everybody's latest proposals on those hosts, with how they ended.")
  latest(@CurrentCaller() caller: Caller, @Query() filter: AuditFilter): Proposal[] {
    return this.records
      .latest(filter, this.hostsOf(caller))
      .map((record) => this.proposals.present(record));
  }

  private hostsOf({ person }: Caller): Set<string> | undefined {
    return hasRole(person, 'admin')
      ? undefined
      : new Set(this.directory.hostsOf(person).map(({ name }) => name));
  }
}
