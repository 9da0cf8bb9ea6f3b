import { translator } from '../../core/translation.js';

export const t = translator({
  digest: ['Digest', '摘要'],
  'failed-schedules': ['Scheduled runs that failed', '失败的定时任务'],
  'last-hours': ['Last {hours} hours', '最近 {hours} 小时'],
});
