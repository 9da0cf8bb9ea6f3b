import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { AuditModule } from '../audit/audit.module.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { NotifyModule } from '../notify/notify.module.js';
import { ProposalsModule } from '../proposals/proposals.module.js';
import { Runs } from './runs.service.js';
import { Scheduler } from './scheduler.service.js';
import { ScheduleRecords } from './schedules.repository.js';

@Module({
  imports: [AccessModule, AuditModule, FleetModule, NotifyModule, ProposalsModule],
  providers: [Runs, Scheduler, ScheduleRecords],
  exports: [Runs, ScheduleRecords],
})
export class SchedulesModule {}
