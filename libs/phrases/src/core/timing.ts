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
    'On the schedule `{cron}` ({zone}), with no further confirmation. Next: {times}.',
    '按计划 `{cron}`（{zone}）执行，届时不再确认。接下来：{times}。',
  ],
  scheduled: [
    '[{code}] Scheduled. Next: {time} ({zone}).',
    '[{code}] 已设定。下一次：{time}（{zone}）。',
  ],
} as const;
