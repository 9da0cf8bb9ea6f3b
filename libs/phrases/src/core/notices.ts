export const NOTICES_PHRASES = {
  'on-your-host': ['From {author}, on your host {host}:', '{author} 在你的主机 {host} 上的操作：'],
  'more-notices': ['{count} more notices will follow.', '还有 {count} 条通知，稍后送达。'],
  'more-notices-on-request': ['{count} more: say `notices`.', '还有 {count} 条：发送 `通知`。'],
  'private-notices': [
    'You have private notices. The console and `agentmesh chat` show them; `notices` shows them here, to everybody in this chat.',
    '你有私人通知，可在控制台或 `agentmesh chat` 中查看；发送 `通知` 则显示在这里，此聊天中的所有人都能看到。',
  ],
  'no-notices': ['No notices are waiting.', '没有未读通知。'],
  'notice-unreadable': [
    "A notice could not be shown; the hub's log has the cause. `pending` and `digest` show where things stand.",
    '有一条通知无法显示，原因见 hub 的日志。发送 `待办` 或 `摘要` 查看当前情况。',
  ],

  'notice-finished': ['{label} has finished, and says:', '{label} 已完成，它说：'],
  'notice-background': [
    '{label} has answered, and a command of its own still runs:',
    '{label} 已回复，仍有命令在后台运行：',
  ],
  'notice-failed': ['{label} has failed:', '{label} 出错了：'],
  'notice-retrying': ['{label} keeps retrying.', '{label} 正在反复重试。'],
  'notice-limited': ['{label} has reached a usage limit:', '{label} 的额度已用完：'],
  'notice-limited-until': ['{label} is limited until {time}:', '{label} 额度受限至 {time}：'],
  'notice-signed-out': [
    '{label} is signed out, and has to be signed in on its host:',
    '{label} 未登录，需要在它的主机上重新登录：',
  ],
  'notice-check-failed': ['{label} has failed its check:', '{label} 的检查未通过：'],
  'notice-no-answer': ['{label} has stopped without an answer.', '{label} 已停止，没有给出回答。'],
  'notice-died': ['{label} ended in the middle of a turn.', '{label} 在工作途中结束了。'],
  'notice-stalled': [
    '{label} seems stalled: it is busy but silent. `screen {handle}` shows it.',
    '{label} 可能停滞了：仍在工作但没有输出。发送 `屏幕 {handle}` 查看。',
  ],
  'notice-offline': [
    '{host} has gone offline with work pending: {sessions}.',
    '{host} 已离线，仍有未完成的工作：{sessions}。',
  ],
  'alert-finished': ['{label} has finished.', '{label} 已完成。'],
  'alert-background': ['{label} has answered.', '{label} 已回复。'],
  'alert-failed': ['{label} has failed.', '{label} 出错了。'],
  'alert-retrying': ['{label} keeps retrying.', '{label} 正在反复重试。'],
  'alert-limited': ['{label} has reached a usage limit.', '{label} 的额度已用完。'],
  'alert-signed-out': ['{label} is signed out.', '{label} 未登录。'],
  'alert-check-failed': ['{label} has failed its check.', '{label} 的检查未通过。'],
  'alert-request': ['{label} needs you.', '{label} 需要你处理。'],
} as const;
