import { Module } from '@nestjs/common';
import { AccessModule } from '../../core/access/access.module.js';
import { AuditModule } from '../../core/audit/audit.module.js';
import { FleetModule } from '../../core/fleet/fleet.module.js';
import { GrantsModule } from '../../core/grants/grants.module.js';
import { NotifyModule } from '../../core/notify/notify.module.js';
import { ProposalsModule } from '../../core/proposals/proposals.module.js';
import { Runs } from './runs.service.js';
import { Scheduler } from './scheduler.service.js';
import { ScheduleRecords } from './schedules.repository.js';

@Module({
  imports: [AccessModule, AuditModule, FleetModule, GrantsModule, NotifyModule, ProposalsModule],
  providers: [Runs, Scheduler, ScheduleRecords],
  exports: [Runs, ScheduleRecords],
})
export class SchedulesModule {}
