import { Module } from '@nestjs/common';
import { FleetModule } from '../fleet/fleet.module.js';
import { ProposalsModule } from '../proposals/proposals.module.js';
import { Conductor } from './conductor.service.js';
import { Conversations } from './conversations.service.js';
import { HANDLERS } from './handlers.js';
import { Targets } from './targets.service.js';

@Module({
  imports: [FleetModule, ProposalsModule],
  providers: [Conductor, Conversations, Targets, ...new Set(Object.values(HANDLERS))],
  exports: [Conductor, Conversations],
})
export class ConductorModule {}
