/** Worktrees, presets, schedules and checks. */
export const WORK = {
  'with-worktree': [
    'It works in a new worktree, on the new branch {worktree}.',
    '它将在新的 worktree 中、新分支 {worktree} 上工作。',
  ],
  'worktree-place': [
    'That is {path}. It starts from the last commit of {base}.',
    '位置是 {path}，基于 {base} 的最新提交。',
  ],
  'worktree-each-run': [
    "Each run's branch and worktree have its date and time added to that name.",
    '每次运行的分支和 worktree 名称后会加上日期和时间。',
  ],
  'branch-invalid': [
    '"{name}" cannot be a branch. Use letters, digits, dots and dashes, with slashes between parts.',
    '“{name}”不能作为分支名。请使用字母、数字、点和连字符，各段之间用斜杠分隔。',
  ],
  'worktree-taken': [
    '{path} already has a branch or a worktree named {name}. Choose another name.',
    '{path} 已有名为 {name} 的分支或 worktree。请换一个名字。',
  ],
  'no-commit': [
    '{path} is in no commit yet, so a worktree would not have it. Commit it first.',
    '{path} 尚未包含在任何提交中，worktree 里不会有它。请先提交。',
  ],
  'worktree-would-expose': [
    '{path} holds an excluded directory, which a worktree would copy. Run without one.',
    '{path} 中有被排除的目录，worktree 会复制它。请不要使用 worktree。',
  ],
  'worktree-live': ['It stays, as a session is running in it.', '不会删除：其中有会话正在运行。'],
  'worktree-dirty': ['It stays, as it has uncommitted work.', '不会删除：其中有未提交的改动。'],
  'worktree-unmerged': [
    'It stays, as it has commits that are not merged ({count}).',
    '不会删除：其中有尚未合并的提交（{count} 个）。',
  ],
  'worktree-locked': [
    'It stays, as it is locked; `git worktree unlock` undoes that.',
    '不会删除：它已被锁定，可用 `git worktree unlock` 解锁。',
  ],
  'worktree-holds-excluded': [
    'It stays, as it holds an excluded directory.',
    '不会删除：其中有被排除的目录。',
  ],
  'worktree-nowhere-aside': [
    'A worktree stays, as its ignored files would be moved to {place}, which is excluded.',
    '有 worktree 不会删除：其被忽略的文件要移到 {place}，而该目录已被排除。',
  ],
  'worktree-changed': [
    'It has changed since it was shown, so nothing was touched. Ask again.',
    '显示之后它已有变化，因此未做任何改动。请重新发起。',
  ],
  'worktree-free': ['It can be removed.', '可以删除。'],
  'worktree-unknown': [
    'No worktree is named {name}. `worktrees` lists them.',
    '没有名为 {name} 的 worktree。可用 `工作树` 查看。',
  ],
  'worktree-ambiguous': [
    '{name} could be {candidates}. Give the host, or the whole path.',
    '{name} 可能是 {candidates}。请指定主机或完整路径。',
  ],
  'no-worktrees': [
    'There are no worktrees. `run … --worktree NAME` makes one.',
    '没有 worktree。可用 `运行 … --worktree 名字` 创建。',
  ],
  'nothing-to-prune': [
    'No worktree can be removed. `worktrees` says why each stays.',
    '没有可删除的 worktree。可用 `工作树` 查看各自保留的原因。',
  ],
  'propose-remove-worktree': [
    "Remove the worktree {label} from {owner}'s {host}?",
    '从 {owner} 的 {host} 删除 worktree {label}？',
  ],
  'worktree-deletes-branch': [
    'Its merged branch {branch} goes too.',
    '其已合并的分支 {branch} 也会删除。',
  ],
  'worktree-keeps-branches': ['No branch goes with it.', '不会删除任何分支。'],
  'worktree-deletes': ['Build output is deleted: {paths}', '删除构建产物：{paths}'],
  'worktree-sets-aside': [
    'What git does not keep is moved to {place}: {paths}',
    'git 未保存的文件会移到 {place}：{paths}',
  ],
  'subject-remove-worktree': ['[{code}] Worktree {label}:', '[{code}] worktree {label}：'],
  'worktree-removed': ['Removed.', '已删除。'],
  'worktree-removed-but': [
    'Removed. What git did not keep is in {place}',
    '已删除。git 未保存的文件在 {place}',
  ],
  'from-preset': ["This is {author}'s preset {name}.", '这是 {author} 的预设 {name}。'],
  'chose-host': [
    '{host} is the least busy host that can run it. Sessions working there: {count}.',
    '{host} 是能运行它的主机中最空闲的，工作中的会话：{count} 个。',
  ],
  'no-host-fits': [
    'No host that you can use is online with the workspace {workspace}. Name a host, or run `agentmesh workspaces add` on one.',
    '你可用的在线主机中没有一台有工作区 {workspace}。请指定主机，或在某台主机上运行 `agentmesh workspaces add`。',
  ],
  'preset-unknown': [
    'There is no preset {name}. `presets` lists them.',
    '没有名为 {name} 的预设。可用 `预设` 查看。',
  ],
  'preset-exists': [
    'The preset {name} exists already. Remove it first, or choose another name.',
    '预设 {name} 已存在。请先删除，或换一个名字。',
  ],
  'preset-name-invalid': [
    '"{name}" cannot name a preset. Use one word of up to 40 letters, digits and dashes that is not a host\'s name.',
    '“{name}”不能作为预设名。请使用不超过 40 个字母、数字或连字符的单词，且不要与主机同名。',
  ],
  'preset-added': [
    'The preset {name} is saved. `run {name}` starts it.',
    '预设 {name} 已保存。可用 `运行 {name}` 启动。',
  ],
  'preset-removed': ['The preset {name} is removed.', '预设 {name} 已删除。'],
  'no-presets': [
    'There are no presets. Add one with `presets add NAME WORKSPACE PROMPT`.',
    '还没有预设。可用 `预设 添加 名字 工作区 提示` 添加。',
  ],
  'not-yours': [
    "That is {author}'s. Ask them, or an admin.",
    '这是 {author} 的。请联系本人或管理员。',
  ],
  'propose-check': ['When that turn ends, run the check {name}.', '这一轮结束后运行检查 {name}。'],
  'subject-check': ['[{code}] Check {name} in {label}:', '[{code}] {label} 的检查 {name}：'],
  'check-unknown': [
    'The host has no check {name} for {cwd}. It has: {known}. Its owner adds one as host.checks.WORKSPACE.NAME.',
    '该主机没有适用于 {cwd} 的检查 {name}。现有：{known}。主机所有者可通过 host.checks.工作区.名字 添加。',
  ],
  'check-needs-prompt': [
    'A check runs when a turn ends, so give a prompt too.',
    '检查在一轮结束后运行，因此还需要给出提示。',
  ],
  'check-passed': ['Passed, in {seconds} s.', '通过，用时 {seconds} 秒。'],
  'check-failed': [
    'Failed with status {status}, after {seconds} s.',
    '未通过，退出状态 {status}，用时 {seconds} 秒。',
  ],
  'check-timed-out': [
    'Failed: it was stopped after {seconds} s.',
    '未通过：运行 {seconds} 秒后被终止。',
  ],
  'check-stopped': [
    'The host-agent was stopped while the check ran.',
    '检查运行期间 host-agent 被停止了。',
  ],
  'fix-text': [
    'The check "{name}" did not pass. Find the cause and fix it. Its output ends:',
    '检查“{name}”未通过。请找出原因并修复。其输出的结尾是：',
  ],
  'how-to-fix': [
    'At any time, `fix {code}` offers to send that output to the worker.',
    '随时可发送 `修复 {code}`，提议把输出发给该会话。',
  ],
  'nothing-to-fix': ['{code} has no check that failed.', '{code} 没有未通过的检查。'],
  'when-unknown': [
    '"{when}" is not a time that I know. Write it like "every weekday at 9", "in 2 hours", "tomorrow at 9:30", or as a cron expression.',
    '无法理解时间“{when}”。可以写成“每个工作日9点”“2小时后”“明天9点半”，或 cron 表达式。',
  ],
  'cron-invalid': [
    '"{cron}" is not a cron expression ({cause}). It has five fields: minute, hour, day, month and weekday.',
    '“{cron}”不是有效的 cron 表达式（{cause}）。它有五个字段：分、时、日、月、星期。',
  ],
  'never-comes': [
    '"{when}" has passed, or never comes. Give a time in the future.',
    '“{when}”已经过去或永远不会到来。请给出未来的时间。',
  ],
  'time-zone-invalid': [
    '"{zone}" is not a time zone. Write it like Asia/Shanghai or UTC.',
    '“{zone}”不是时区。应形如 Asia/Shanghai 或 UTC。',
  ],
  'only-plain-send': [
    'Only a plain message to a session that can be typed into can be scheduled. Take it over first, and leave out interrupt and force.',
    '只能定时向可输入的会话发送普通消息。请先接管该会话，并去掉打断和强制选项。',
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
  ],
  'schedule-not-paused': ['Schedule {code} is not paused.', '定时任务 {code} 并未暂停。'],
  'no-schedules': [
    'There are no schedules. Try `every weekday at 9, run HOST DIR PROMPT`.',
    '还没有定时任务。试试 `每个工作日9点，运行 主机 目录 提示`。',
  ],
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
  'more-elsewhere': [
    'The console and the CLI show the other {count}.',
    '其余 {count} 项请在控制台或命令行查看。',
  ],
} as const;
