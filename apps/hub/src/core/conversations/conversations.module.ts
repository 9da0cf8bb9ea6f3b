import { Module } from '@nestjs/common';
import { FleetModule } from '../fleet/fleet.module.js';
import { ProposalsModule } from '../proposals/proposals.module.js';
import { BareYes } from './bare-yes.service.js';
import { ConversationRecords } from './conversations.repository.js';
import { Conversations } from './conversations.service.js';
import { Diversions } from './diversions.service.js';
import { RequestRows, Rows } from './rows.service.js';
import { ShownRequests } from './shown-requests.service.js';
import { Targets } from './targets.service.js';

const shared = [BareYes, Conversations, Diversions, RequestRows, Rows, ShownRequests, Targets];

@Module({
  imports: [FleetModule, ProposalsModule],
  providers: [ConversationRecords, ...shared],
  exports: shared,
})
export class ConversationsModule {}
