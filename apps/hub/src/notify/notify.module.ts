import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { ProposalsModule } from '../proposals/proposals.module.js';
import { ActionNotices } from './action-notices.service.js';
import { Outbox } from './outbox.service.js';

@Module({
  imports: [AccessModule, FleetModule, ProposalsModule],
  providers: [ActionNotices, Outbox],
  exports: [Outbox],
})
export class NotifyModule {}
