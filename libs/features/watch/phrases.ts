export const WATCH_PHRASES = {
  watching: [
    'Watching here: {scopes}. `unwatch` or `mute 2h` undoes it.',
    '在这里关注：{scopes}。发送 `取消关注` 或 `静音 2小时` 可停止。',
  ],
  'watch-warning': [
    "Everyone in this chat will see those notices, with the workers' words in them.",
    '这个聊天里的所有人都会看到这些通知，包括会话输出的内容。',
  ],
  'watching-nothing': [
    'Nothing is watched in this chat. `watch` follows your hosts.',
    '这个聊天里没有任何关注。发送 `关注` 可关注你的主机。',
  ],
  'scope-all': ['every host that you reach', '你能访问的所有主机'],
  'scope-owned': ['the hosts that you own', '你拥有的主机'],
  'owns-no-host': [
    'You own no host. Say `watch all`, `watch HOST` or `watch @SESSION`.',
    '你没有自己的主机。请发送 `关注 全部`、`关注 主机` 或 `关注 @会话`。',
  ],
  muted: [
    'Muted for {time}. You still hear the results of what you ask for.',
    '已静音 {time}。你发起的操作仍会通知结果。',
  ],
  unmuted: ['Notices are on again.', '已恢复通知。'],

  'help-watch': [
    '`watch`, `unwatch [all|HOST|@SESSION]`: be told here when sessions need you or finish',
    '`关注`、`取消关注 [全部|主机|@会话]`：会话需要你或完成时在这里通知',
  ],
  'help-mute': ['`mute 2h`, `unmute`: pause that', '`静音 2小时`、`取消静音`：暂停这些通知'],
} as const;
