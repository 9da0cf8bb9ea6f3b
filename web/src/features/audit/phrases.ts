import { translator } from '../../core/translation.js';

export const t = translator({
  activity: ['Activity', '动态'],
  'nothing-yet': ['Nothing yet.', '暂无记录。'],
  pending: ['pending', '待确认'],
  confirmed: ['confirmed', '已确认'],
  cancelled: ['cancelled', '已取消'],
  expired: ['expired', '已过期'],
  proposals: ['Proposals', '提议'],
  'audit-record': ['Audit record', '审计记录'],
  'older-hint': [
    'Narrow the filter, or export, to see older ones.',
    '要查看更早的记录，请缩小筛选范围或导出。',
  ],
});
