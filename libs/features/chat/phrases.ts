export const CHAT_PHRASES = {
  'nothing-more': ['There is nothing more to show.', '没有更多内容了。'],
  'everyday-list': ['`list`: what needs you first', '`列出`：列出会话，需要你的在前'],
  'everyday-use': ['`use 1`: choose one, then just write', '`切到 1`：选一个，然后直接写消息'],
  'everyday-talk': ['`talk`: write with no `yes` each time', '`对话`：不必每条消息都确认'],
  'everyday-read': ['`status`, `read`: how it is going', '`状态`、`查看`：进展如何'],
  'everyday-approve': [
    '`approve CODE`, `deny CODE`: requests',
    '`批准 编号`、`拒绝 编号`：处理请求',
  ],
  'everyday-run': ['`run HOST DIR PROMPT`: a new session', '`运行 主机 目录 提示`：新建会话'],
  'help-further': [
    '`help all` lists every command, and `help send` explains one.',
    '`帮助 全部` 列出所有命令，`帮助 发送` 说明其中一个。',
  ],
  'help-notices': ['`notices`: show your private notices here', '`通知`：在这里显示你的私人通知'],
  'help-decisions': [
    '`approve CODE`, `always CODE`, `deny CODE [reason]`, `answer CODE 2`: settle a request',
    '`批准 编号`、`总是 编号`、`拒绝 编号 [原因]`、`回答 编号 2`：处理请求',
  ],
  'help-footer': [
    'SESSION is a row number, `host:id` or `@name`; without it, the current session. Nothing changes until you answer `{yes}`.',
    '“会话”可以是行号、`主机:编号` 或 `@名字`；省略则为当前会话。在你回复 `{yes}` 之前不会有任何改动。',
  ],

  'help-more': ['`more`: the rest of a list or a reply', '`更多`：列表或回复的其余部分'],
} as const;
