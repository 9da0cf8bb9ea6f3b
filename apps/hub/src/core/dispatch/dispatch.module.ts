import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { ProposalsModule } from '../proposals/proposals.module.js';
import { Attempts } from './attempts.service.js';
import { Dispatcher } from './dispatcher.service.js';
import { Readiness } from './readiness.service.js';

@Module({
  imports: [AccessModule, FleetModule, ProposalsModule],
  providers: [Attempts, Dispatcher, Readiness],
  exports: [Attempts, Dispatcher],
})
export class DispatchModule {}
