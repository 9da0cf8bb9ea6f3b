export const CHAT_PHRASES = {
  'nothing-more': ['There is nothing more to show.', '没有更多内容了。'],
  'help-notices': ['`notices`: show your private notices here', '`通知`：在这里显示你的私人通知'],
  'help-decisions': [
    '`approve CODE`, `deny CODE [reason]`, `answer CODE 2`: settle a request',
    '`批准 编号`、`拒绝 编号 [原因]`、`回答 编号 2`：处理请求',
  ],
  'help-footer': [
    'SESSION is a row number, `host:id` or `@name`; without it, the current session. Nothing changes until you answer `{yes}`.',
    '“会话”可以是行号、`主机:编号` 或 `@名字`；省略则为当前会话。在你回复 `{yes}` 之前不会有任何改动。',
  ],

  'help-more': ['`more`: the rest of a list or a reply', '`更多`：列表或回复的其余部分'],
} as const;
