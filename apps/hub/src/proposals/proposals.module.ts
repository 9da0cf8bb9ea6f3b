import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/audit.module.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { Actions } from './actions.service.js';
import { ProposalEvents } from './proposal.events.js';
import { ProposalRecords } from './proposals.repository.js';
import { Proposals } from './proposals.service.js';
import { Requests } from './requests.service.js';

const shared = [Actions, ProposalEvents, ProposalRecords, Proposals, Requests];

@Module({ imports: [AuditModule, FleetModule], providers: shared, exports: shared })
export class ProposalsModule {}
