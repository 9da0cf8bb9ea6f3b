import { phrase } from '#phrases';
import type { RestoreRules } from '../../core/store/restore/restore.js';
import { ScheduleRecords } from './schedules.repository.js';

export const SCHEDULE_RESTORE_RULES: RestoreRules = {
  revocations: {
    'schedule.removed': ({ code }) => ({
      [`schedule ${code}`]: (store) => new ScheduleRecords(store).remove(code),
    }),
  },
  notes(store) {
    const count = new ScheduleRecords(store).active().length;
    return count > 0 ? [phrase('restore-schedules', { count })] : [];
  },
};
