export const SCHEDULES_PHRASES = {
  'restore-schedules': [
    'Schedules are paused ({count}). `agentmesh schedules resume CODE` starts one again.',
    '定时任务已暂停（{count} 个）。可用 `agentmesh schedules resume CODE` 重新启用。',
  ],
  'grant-schedule': ['schedule: {summary}', '定时任务：{summary}'],
  'schedule-orphaned': ['Removed, because {host} was revoked.', '已删除，因为 {host} 已被吊销。'],
  'schedule-restored': [
    'Paused, because the hub was restored from a backup, and this may have run or been stopped since. If it is still wanted: `schedules resume {code}`',
    '已暂停：中枢已从备份恢复，而它此后可能已运行或已停止。如仍需要：`schedules resume {code}`',
  ],

  'worktree-each-run': [
    "Each run's branch and worktree have its date and time added to that name.",
    '每次运行的分支和 worktree 名称后会加上日期和时间。',
  ],
  'when-unknown': [
    '"{when}" is not a time that I know. Write it like "daily at 9", "every 45 minutes", "monday at 9:30", "in 2h30m", or as a cron expression.',
    '无法理解时间“{when}”。可以写成“每天9点”“每45分钟”“明天九点半”“2小时后”，或 cron 表达式。',
    400,
  ],
  'cron-invalid': [
    '"{cron}" is not a cron expression ({cause}). It has five fields: minute, hour, day, month and weekday.',
    '“{cron}”不是有效的 cron 表达式（{cause}）。它有五个字段：分、时、日、月、星期。',
    400,
  ],
  'never-comes': [
    '"{when}" has passed, or never comes. Give a time in the future.',
    '“{when}”已经过去或永远不会到来。请给出未来的时间。',
    400,
  ],
  'propose-retire': [
    'Then end its agent, if all has ended well and nobody is using it.',
    '之后若一切顺利且无人在用，就结束它的 agent。',
  ],
  'stays-wanted': ['It stays open, because somebody is using it.', '有人在用它，因此保持打开。'],
  'stays-not-well': [
    'It stays open, because its turn did not end well.',
    '那一轮没有正常结束，因此保持打开。',
  ],
  'stays-in-background': [
    'It stays open, because a command of its own still runs.',
    '它仍有命令在后台运行，因此保持打开。',
  ],
  'stays-in-use': [
    'It stays open, because its terminal is attached, or shows a draft or a dialog.',
    '它的终端有人连着，或有草稿、对话框，因此保持打开。',
  ],
  'from-schedule': ['Schedule {code}:', '定时任务 {code}：'],
  'schedule-active': ['next at {time} ({zone})', '下一次 {time}（{zone}）'],
  'schedule-paused': ['paused', '已暂停'],
  'schedule-finished': ['finished', '已结束'],
  'schedule-was-paused': [
    'Schedule {code} is paused. `schedules resume {code}` offers it again.',
    '定时任务 {code} 已暂停。可用 `定时任务 恢复 {code}` 重新提议。',
  ],
  'schedule-was-removed': ['Schedule {code} is removed.', '定时任务 {code} 已删除。'],
  'schedule-unknown': [
    'There is no schedule {code}. `schedules` lists them.',
    '没有定时任务 {code}。可用 `定时任务` 查看。',
    404,
  ],
  'schedule-not-paused': ['Schedule {code} is not paused.', '定时任务 {code} 并未暂停。'],
  'no-schedules': [
    'There are no schedules. Try `every weekday at 9, run HOST DIR PROMPT`.',
    '还没有定时任务。试试 `每个工作日9点，运行 主机 目录 提示`。',
  ],
  'run-failed': ['The run of {age} ago failed.', '{age}前的运行失败了。'],
  'run-turn-failed': [
    'Its turn did not end well: see `status {handle}`.',
    '那一轮没有正常结束：发送 `状态 {handle}` 查看。',
  ],
  'run-check-failed': [
    'Its check did not pass: see `status {handle}`.',
    '检查未通过：发送 `状态 {handle}` 查看。',
  ],
  'how-to-run-again': [
    '`schedules run {code}` tries again. `schedules dismiss {code}` lets it go.',
    '发送 `定时任务 运行 {code}` 再试一次；发送 `定时任务 忽略 {code}` 则不再显示。',
  ],
  'schedule-was-dismissed': [
    'The failed run of schedule {code} is dismissed.',
    '已忽略定时任务 {code} 失败的运行。',
  ],
  'no-failed-run': ['Schedule {code} has no failed run.', '定时任务 {code} 没有失败的运行。'],
  'no-runs': ['It has not run yet.', '尚未运行过。'],
  'run-missed': [
    'The run at {time} was missed, as the hub, its queue or the host was away. No missed run is made up for.',
    '{time} 的运行已错过，因为中枢、队列或主机当时不在线。错过的运行不会补做。',
  ],
  'run-overlaps': [
    'Not run, because the run before it has not finished.',
    '未运行，因为上一次运行尚未结束。',
  ],
  'run-not-allowed': [
    "Paused, because its author's access or token has ended, or its host was revoked.",
    '已暂停，因为发起人的权限或令牌已失效，或主机已被吊销。',
  ],

  'help-schedule': [
    '`schedule CRON|in 2h|tomorrow at 9, run|send …`: do it later',
    '`定时 每个工作日9点|2小时后|CRON，运行|发送 …`：稍后执行',
  ],
  'help-schedules': [
    '`schedules [pause|resume|remove|run|dismiss|history CODE]`',
    '`定时任务 [暂停|恢复|删除|运行|忽略|历史 编号]`',
  ],
} as const;
