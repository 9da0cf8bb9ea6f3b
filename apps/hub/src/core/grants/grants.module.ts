import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { ProposalsModule } from '../proposals/proposals.module.js';
import { GrantRecords } from './grants.repository.js';
import { Grants } from './grants.service.js';

@Module({
  imports: [AccessModule, FleetModule, ProposalsModule],
  providers: [GrantRecords, Grants],
  exports: [Grants],
})
export class GrantsModule {}
