import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { AuditModule } from '../audit/audit.module.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { NotifyModule } from '../notify/notify.module.js';
import { ProposalsModule } from '../proposals/proposals.module.js';
import { SchedulesModule } from '../schedules/schedules.module.js';
import { Answers } from './answers.service.js';
import { Canvass } from './canvass.service.js';
import { Conductor } from './conductor.service.js';
import { Conversations } from './conversations.service.js';
import { HANDLERS } from './handlers.js';
import { PresetHandler } from './handlers/preset.handler.js';
import { Leases } from './leases.service.js';
import { Mirrors } from './mirrors.service.js';
import { Rows } from './rows.service.js';
import { Steps } from './steps.service.js';
import { Targets } from './targets.service.js';

@Module({
  imports: [AccessModule, AuditModule, FleetModule, NotifyModule, ProposalsModule, SchedulesModule],
  providers: [
    Answers,
    Canvass,
    Conductor,
    Conversations,
    Leases,
    Mirrors,
    Rows,
    Steps,
    Targets,
    ...new Set(Object.values(HANDLERS)),
  ],
  exports: [Answers, Conductor, Conversations, Leases, Mirrors, PresetHandler, Rows, Targets],
})
export class ConductorModule {}
