export const SESSIONS_PHRASES = {
  'list-empty': [
    'No sessions. Start an agent on a joined host and it appears here; `list all` adds older ones.',
    '没有会话。在已加入的主机上启动 agent 后就会出现；`列出 全部` 可查看更早的会话。',
  ],
  'list-no-match': [
    'No session matches that. `list` shows the rest.',
    '没有符合条件的会话。发送 `列出` 查看其他会话。',
  ],
  'list-words-unknown': [
    'Cannot list by "{words}". Give `mine`, `all`, a status, or the name of a host, owner, agent or project that `list all` shows.',
    '无法按“{words}”筛选。可以写 `我的`、`全部`、状态，或 `列出 全部` 中出现的主机、所有者、agent 或项目的名称。',
    400,
  ],
  'list-more': ['{count} more: say `more`.', '还有 {count} 个：发送 `更多`。'],
  'list-hint': ['Choose one with `use {row}`.', '发送 `切到 {row}` 选择会话。'],
  'list-current': ['▶ is your current session.', '▶ 是当前会话。'],
  'now-using': ['Current session: {heading}', '当前会话：{heading}'],
  'reply-from': ['Its latest reply:', '它的最新回复：'],
  'no-reply-yet': ['No reply yet.', '还没有回复。'],
  'reply-whole': ['`read {reference}` shows all of it.', '发送 `查看 {reference}` 看全文。'],

  'help-list': [
    '`list [mine|all|STATUS|HOST|OWNER|AGENT|PROJECT]`: sessions, what needs you first',
    '`列出 [我的|全部|状态|主机|所有者|项目]`：列出会话，需要你处理的在前',
  ],
  'help-use': ['`use SESSION`: make it the current session', '`切到 会话`：设为当前会话'],
  'help-status': [
    '`status [SESSION]`: its task, tool and progress',
    '`状态 [会话]`：任务、工具和进度',
  ],
} as const;
