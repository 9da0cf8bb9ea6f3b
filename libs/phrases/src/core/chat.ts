/** The conversation itself. */
export const CHAT = {
  'not-linked': [
    'You are not linked to anybody here. Your sender id is {sender}. An admin can run `agentmesh users link NAME {sender}`, or give you a code to send as `link CODE`.',
    '你还没有关联到任何成员。你的发送者 ID 是 {sender}。管理员可以运行 `agentmesh users link NAME {sender}`，或给你一个关联码，你再发送 `关联 关联码`。',
  ],
  linked: [
    'You are linked as {name}. Say `list` to begin, and `watch` to be told here when your sessions need you.',
    '已关联为 {name}。发送 `列出` 开始使用；发送 `关注` 可在会话需要你时收到通知。',
  ],
  'header-missing': [
    'This message does not say who sent it, so it was refused. Set `inject_sender = true` in cc-connect.',
    '这条消息没有发送者信息，已被拒绝。请在 cc-connect 中设置 `inject_sender = true`。',
  ],
  'sender-unnamed': [
    'The IM does not say who you are, as happens with a guest from outside the organisation, so nothing was done. Write from a member account.',
    'IM 没有提供你的身份（例如组织外的访客），未执行任何操作。请使用成员账号发送。',
  ],
  'sender-mismatch': [
    'This message names a sender who does not match its chat, so it was refused.',
    '这条消息的发送者与所在聊天不符，已被拒绝。',
  ],
  'quote-unclear': [
    'It is not certain where the quote ends and your words begin, so nothing was done. Send it again as a new message, not as a reply.',
    '无法确定引用在哪里结束、你的话从哪里开始，未执行任何操作。请不要引用，直接再发送一次。',
  ],
  'bridge-token-needed': [
    "This bridge has a person's own token, so everybody in the chat would act as that person. Give it one from `agentmesh tokens create --for bridge`.",
    '此桥接使用的是个人令牌，聊天中的所有人都会以该成员的身份操作。请改用 `agentmesh tokens create --for bridge` 生成的令牌。',
  ],
  'too-many-turns': [
    'That is more than {limit} messages in a minute. Wait a moment.',
    '一分钟内的消息超过了 {limit} 条。请稍等片刻。',
  ],
  'no-attachments': [
    'I cannot take files or images, so nothing was done. Send the text alone.',
    '我无法接收文件或图片，未执行任何操作。请只发送文字。',
  ],
  'not-understood': [
    'That is not a command, so nothing was done. `help` lists them.',
    '这不是命令，未执行任何操作。发送 `帮助` 查看命令。',
  ],

  'list-empty': [
    'No sessions. Start an agent on a joined host and it appears here; `list all` adds older ones.',
    '没有会话。在已加入的主机上启动 agent 后就会出现；`列出 全部` 可查看更早的会话。',
  ],
  'list-no-match': [
    'No session matches that. `list` shows the rest.',
    '没有符合条件的会话。发送 `列出` 查看其他会话。',
  ],
  'list-more': ['{count} more: say `more`.', '还有 {count} 个：发送 `更多`。'],
  'list-hint': ['Choose one with `use {row}`.', '发送 `切到 {row}` 选择会话。'],
  'list-current': ['▶ is your current session.', '▶ 是当前会话。'],
  'nothing-more': ['There is nothing more to show.', '没有更多内容了。'],
  'now-using': ['Current session:', '当前会话：'],
  'reply-from': ['Latest reply from {handle}:', '{handle} 的最新回复：'],
  'message-from': ['From {handle}:', '来自 {handle}：'],
  'no-reply-yet': ['No reply yet.', '还没有回复。'],
  'reply-whole': ['`read {handle}` shows all of it.', '发送 `查看 {handle}` 看全文。'],
  'text-continues': [
    '… {count} more characters: say `more`.',
    '……还有 {count} 个字符：发送 `更多`。',
  ],
  'message-cut': ['… cut: `read {handle} message {id}`', '……已截断：`查看 {handle} 消息 {id}`'],
  'earlier-messages': ['Say `more` for earlier ones.', '发送 `更多` 看更早的消息。'],
  'role-user': ['Prompt to {handle}:', '发给 {handle} 的提示：'],
  'role-assistant': ['From {handle}:', '来自 {handle}：'],
  'role-tool': ['Tool in {handle}:', '{handle} 的工具：'],
  'role-system': ['Note in {handle}:', '{handle} 的系统消息：'],

  'how-to-confirm': [
    'Reply `{yes}` or `{no}` within {time}. Code: {code}',
    '请在 {time}内回复 `{yes}` 或 `{no}`。编号：{code}',
  ],
  'how-to-confirm-by-code': ['`{yes} {code}` or `{no} {code}`', '`{yes} {code}` 或 `{no} {code}`'],
  'how-to-withdraw': [
    'You will hear the result. `{no} {code}` withdraws it.',
    '有结果时会通知你。发送 `{no} {code}` 可撤回。',
  ],
  replaces: ['This replaces {code}, which is cancelled.', '此提议取代 {code}，后者已取消。'],
  cancelled: ['Cancelled {code}; nothing was done.', '已取消 {code}，未执行任何操作。'],
  'nothing-offered': [
    'Nothing here is waiting for your answer. `pending` shows what is open, with codes.',
    '这里没有等你确认的提议。发送 `待办` 查看未完成的事项及编号。',
  ],
  'code-needed': [
    'It is not certain what you are answering, so nothing was done. To confirm {code}, say `{yes} {code}`.',
    '无法确定你回复的是哪一条，未执行任何操作。要确认 {code}，请发送 `{yes} {code}`。',
  ],
  'nothing-pending': ['Nothing is pending.', '没有待办事项。'],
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
  'screen-of': ['The screen of {handle}:', '{handle} 的屏幕：'],
  renamed: ['It is now listed as {label}.', '现在显示为 {label}。'],
  'name-too-long': ['A name can have at most {limit} characters.', '名字最多 {limit} 个字符。'],
  pinned: ['{label} is pinned to the top of your list.', '已将 {label} 置顶。'],
  hidden: [
    '{label} is hidden from your list, except in `list all`.',
    '已隐藏 {label}，仅在 `列出 全部` 中显示。',
  ],
  unmarked: ['{label} is listed as usual.', '{label} 已恢复正常显示。'],
  'help-notices': ['`notices`: show your private notices here', '`通知`：在这里显示你的私人通知'],
  'help-decisions': [
    '`approve CODE`, `deny CODE [reason]`, `answer CODE 2`: settle a request',
    '`批准 编号`、`拒绝 编号 [原因]`、`回答 编号 2`：处理请求',
  ],
  'help-footer': [
    'SESSION is a row number, `host:id` or `@name`; without it, the current session. Nothing changes until you answer `{yes}`.',
    '“会话”可以是行号、`主机:编号` 或 `@名字`；省略则为当前会话。在你回复 `{yes}` 之前不会有任何改动。',
  ],
} as const;
