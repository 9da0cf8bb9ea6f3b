import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { AuditRecord } from '#protocol';
import { hasRole, type Caller } from '../access/caller.js';
import { Audit } from '../audit/audit.service.js';
import { Directory } from '../fleet/directory.service.js';
import { By } from './auth.guard.js';
import { AuditFilter } from './dto/access.dto.js';
import { Gives } from './openapi.js';

@Controller('api/audit')
export class AuditController {
  constructor(
    private readonly audit: Audit,
    private readonly directory: Directory,
  ) {}

  @Get()
  @Gives(
    z.array(AuditRecord),
    'What was done on the hosts that you reach; for an admin, everything.',
  )
  find(@By() { person }: Caller, @Query() filter: AuditFilter): AuditRecord[] {
    const hosts = this.directory.hostsOf(person).map(({ name }) => name);
    return this.audit.find(filter, hasRole(person, 'admin') ? undefined : new Set(hosts));
  }
}
