import type { Feature } from '../../core/feature.js';
import { SCHEDULE_RESTORE_RULES } from './restore-rules.js';
import { RunFailures } from './run-failures.service.js';
import { Runs } from './runs.service.js';
import { Scheduler } from './scheduler.service.js';
import { SCHEDULES_VERBS } from './schedules.chat.js';
import { ScheduleRecords } from './schedules.repository.js';
import { SchedulesService } from './schedules.service.js';

export const schedulesFeature: Feature = {
  providers: [RunFailures, Runs, Scheduler, ScheduleRecords, SchedulesService],
  verbs: SCHEDULES_VERBS,
  restore: SCHEDULE_RESTORE_RULES,
};
