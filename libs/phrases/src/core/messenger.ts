/** The model, and notifications. */
export const MESSENGER = {
  'which-session': ['Which one do you mean?', '你指的是哪一个？'],
  'messenger-says': [
    'The messenger did nothing, and says: “{remark}”',
    '助手未执行任何操作，它说：“{remark}”',
  ],
  'not-routed': [
    'I could not turn that into a command, so nothing was done. `help` lists them.',
    '无法把这句话转换成命令，未执行任何操作。发送 `帮助` 查看命令。',
  ],
  'too-long-to-route': [
    'That is too long for the messenger to read. Begin it with `send` or `ask`.',
    '内容太长，助手无法处理。请以 `发送` 或 `问` 开头。',
  ],
  'still-working': [
    'This is taking a while; the reply will follow here. Commands work meanwhile.',
    '处理较慢，回复稍后送达。期间命令仍可使用。',
  ],
  'proposed-late': [
    'Proposal {code} is ready. `pending` shows it, to confirm.',
    '提议 {code} 已生成。发送 `待办` 查看并确认。',
  ],
  'late-reply': ['About “{words}”:', '关于“{words}”：'],
  'no-model': [
    'No model is set. Give one in `messenger.model`.',
    '还没有设置模型。请填写 `messenger.model`。',
  ],
  'model-no-tools': [
    'The model answered, but did not call a tool, which routing needs.',
    '模型有响应，但没有调用工具，无法用于路由。',
  ],
  'model-slow': [
    'The model did not answer in time. Commands still work: say `help`.',
    '模型未及时响应。命令仍可使用：发送 `帮助`。',
  ],
  'model-rate-limited': [
    'The model is rate-limited just now. Commands still work: say `help`.',
    '模型当前被限流。命令仍可使用：发送 `帮助`。',
  ],
  'model-key-refused': [
    "The model's service refused the key (HTTP {status}). An admin can check `messenger.api_key`. Commands still work.",
    '模型服务拒绝了密钥（HTTP {status}）。管理员可检查 `messenger.api_key`。命令仍可使用。',
  ],
  'model-failed': [
    'The model failed ({cause}). Commands still work: say `help`.',
    '模型调用失败（{cause}）。命令仍可使用：发送 `帮助`。',
  ],
  translation: ["Translation, by the messenger's model:", '译文（由助手的模型翻译）：'],
  'translation-partial': [
    "Translation of the first part, by the messenger's model:",
    '前一部分的译文（由助手的模型翻译）：',
  ],
  'no-translation': ['No translation.', '没有译文。'],
  'how-to-apply': [
    'To have the session act on this, say `apply`.',
    '要让会话照此执行，发送 `采纳`。',
  ],
  'apply-text': [
    'I asked a read-only copy of you: "{question}". Please act on its answer:',
    '我问了你的只读副本：“{question}”。请按它的回答执行：',
  ],
  'nothing-to-apply': [
    'There is no answer to apply. `ask` first.',
    '没有可采纳的回答。请先 `问`。',
  ],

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

  'notice-finished': ['{label} has finished, and says:', '{label} 已完成，它说：'],
  'notice-failed': ['{label} has failed:', '{label} 出错了：'],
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
  'alert-failed': ['{label} has failed.', '{label} 出错了。'],
  'alert-request': ['{label} needs you.', '{label} 需要你处理。'],

  'push-refused': ['cc-connect did not send it: {cause}', 'cc-connect 未能发送：{cause}'],
  'cc-connect-missing': [
    '{command} is not on the PATH. Install it with `npm install -g cc-connect`, or from github.com/chenhg5/cc-connect/releases.',
    'PATH 中没有 {command}。请用 `npm install -g cc-connect` 安装，或从 github.com/chenhg5/cc-connect/releases 下载。',
  ],
  'no-platforms': [
    'No IM is set up. Add one with `agentmesh im add dingtalk|feishu|telegram|…`.',
    '还没有配置 IM。请用 `agentmesh im add dingtalk|feishu|telegram|…` 添加。',
  ],
  'relay-running': [
    'An IM relay is already running from {home}. Stop it first.',
    '{home} 下已有 IM 中继在运行。请先停止它。',
  ],
  'say-to-change': [
    'Nothing has changed yet. To do it, say `{line}`.',
    '尚未做任何改动。如要执行，请发送 `{line}`。',
  ],
  'say-to-remove': [
    'That cannot be undone. To do it, say `{line}`.',
    '此操作无法撤销。如要执行，请发送 `{line}`。',
  ],
} as const;
