import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { AuditModule } from '../audit/audit.module.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { ActionRecords } from './actions.repository.js';
import { Actions } from './actions.service.js';
import { Authority } from './authority.service.js';
import { ProposalInvalidator } from './proposal-invalidator.service.js';
import { ProposalEvents } from './proposal.events.js';
import { ProposalRecords } from './proposals.repository.js';
import { Proposals } from './proposals.service.js';
import { RequestCodes } from './requests.repository.js';
import { Requests } from './requests.service.js';

const shared = [
  ActionRecords,
  Actions,
  Authority,
  ProposalEvents,
  ProposalRecords,
  Proposals,
  Requests,
];

@Module({
  imports: [AccessModule, AuditModule, FleetModule],
  providers: [...shared, ProposalInvalidator, RequestCodes],
  exports: shared,
})
export class ProposalsModule {}
