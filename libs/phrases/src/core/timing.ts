export const TIMING_PHRASES = {
  seconds: ['{n}s', '{n}秒'],
  minutes: ['{n}m', '{n}分钟'],
  hours: ['{n}h', '{n}小时'],
  days: ['{n}d', '{n}天'],

  'time-zone-invalid': [
    '"{zone}" is not a time zone. Write it like Asia/Shanghai or UTC.',
    '“{zone}”不是时区。应形如 Asia/Shanghai 或 UTC。',
    400,
  ],
  'propose-once': [
    'Once, at {times} ({zone}), with no further confirmation:',
    '在 {times}（{zone}）执行一次，届时不再确认：',
  ],
  'propose-recurring': [
    'Runs {when} ({zone}), with no further confirmation. Next: {times}.',
    '{when}（{zone}）执行，届时不再确认。接下来：{times}。',
  ],
  'every-minute': ['every minute', '每分钟'],
  'every-hour': ['every hour', '每小时'],
  'every-span': ['every {span}', '每{span}'],
  'every-day': ['every day at {time}', '每天 {time}'],
  'every-weekday': ['every weekday at {time}', '每个工作日 {time}'],
  'every-weekend': ['every Saturday and Sunday at {time}', '每周六和周日 {time}'],
  'every-week': ['every {days} at {time}', '每{days} {time}'],
  'every-month': ['on day {dates} of every month at {time}', '每月{dates}日 {time}'],
  'by-cron': ['on the schedule `{cron}`', '按计划 `{cron}`'],
  scheduled: [
    '[{code}] Scheduled. Next: {time} ({zone}).',
    '[{code}] 已设定。下一次：{time}（{zone}）。',
  ],
} as const;
