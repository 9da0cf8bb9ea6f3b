import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { AuditModule } from '../audit/audit.module.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { NotifyModule } from '../notify/notify.module.js';
import { ProposalsModule } from '../proposals/proposals.module.js';
import { SchedulesModule } from '../../features/schedules/schedules.module.js';
import { Answers } from '../../features/requests/answers.service.js';
import { HostFanOut } from '../fleet/host-fan-out.service.js';
import { Conductor } from './conductor.service.js';
import { Conversations } from '../conversations/conversations.service.js';
import { HANDLERS } from './handlers.js';
import { PresetHandler } from '../../features/presets/presets.service.js';
import { Leases } from '../../features/terminal/leases.service.js';
import { Mirrors } from '../../features/terminal/mirrors.service.js';
import { Rows } from '../conversations/rows.service.js';
import { Steps } from '../proposals/steps.service.js';
import { Targets } from '../conversations/targets.service.js';

@Module({
  imports: [AccessModule, AuditModule, FleetModule, NotifyModule, ProposalsModule, SchedulesModule],
  providers: [
    Answers,
    HostFanOut,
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
