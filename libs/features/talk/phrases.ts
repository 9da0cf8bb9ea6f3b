export const TALK_PHRASES = {
  'propose-talk': ["Talk to {owner}'s {label}?", '与 {owner} 的 {label} 直接对话？'],
  'talk-terms': [
    'All that you write here is sent to it without asking, with any `@file` that you name. That ends at `done`, {minutes} minutes after your last message, or after 12 hours.',
    '你在这里写的所有内容（连同提到的 `@文件`）都会直接发给它，不再确认。回复 `结束` 或 {minutes} 分钟没有新消息即结束，最长 12 小时。',
  ],
  'subject-talk': ['[{code}] Talking to {label}:', '[{code}] 正在与 {label} 对话：'],
  talking: [
    'Just write. One-word commands still work, and others after `/ai`.',
    '直接写就行。单个词的命令仍然有效，其他命令请以 `/ai` 开头。',
  ],
  'talk-as-text': [
    'It goes as text, after `{mark}`, and runs no command.',
    '它以 `{mark}` 开头作为普通文字发送，不会执行命令。',
  ],
  'from-talk': ['While talking:', '对话中：'],
  'grant-talk': ['talk to it from one chat', '在一个聊天里与它直接对话'],
  'talk-done': [
    'Done. Each message needs its `yes` again.',
    '对话已结束。之后每条消息都需要确认。',
  ],
  'talk-ended': [
    'You are no longer talking to {label}. Each message needs its `yes` again.',
    '与 {label} 的对话已结束。之后每条消息都需要确认。',
  ],
  'not-talking': [
    'You are not talking to a session here. `talk` begins that.',
    '你没有在这里与会话对话。发送 `对话` 开始。',
  ],

  'help-talk': [
    '`talk [SESSION] [for 1h]`, `done`: write straight to it',
    '`对话 [会话] [1小时]`、`结束`：消息直接发给会话',
  ],
} as const;
