export const CHECKS_PHRASES = {
  'propose-check': ['When that turn ends, run the check {name}.', '这一轮结束后运行检查 {name}。'],
  'subject-check': ['[{code}] Check {name} in {label}:', '[{code}] {label} 的检查 {name}：'],
  'check-unknown': [
    'The host has no check {name} for {cwd}. It has: {known}. Its owner adds one as host.checks.WORKSPACE.NAME.',
    '该主机没有适用于 {cwd} 的检查 {name}。现有：{known}。主机所有者可通过 host.checks.工作区.名字 添加。',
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
  'check-output': ["The check's output ends:", '检查输出的结尾：'],
  'how-to-deal': [
    '`fix {code}` offers to send that to the worker. `dismiss {reference}` lets it go.',
    '发送 `修复 {code}` 可提议把它发给该会话；发送 `忽略 {reference}` 则不再显示。',
  ],
  'check-dismissed': ['The failed check of {label} is dismissed.', '已忽略 {label} 未通过的检查。'],
  'nothing-to-dismiss': [
    '{label} has no failed check. Any other problem lasts until its next prompt; `hide` takes it off your list.',
    '{label} 没有未通过的检查。其他问题会保留到下一条提示；发送 `隐藏` 可把它移出你的列表。',
  ],
  'nothing-to-fix': ['{code} has no check that failed.', '{code} 没有未通过的检查。'],

  'help-fix': ['`fix CODE`: send it a failed check', '`修复 编号`：把未通过的检查发回会话'],
} as const;
