export const MESSENGER_PHRASES = {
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
  'model-said-nothing': [
    'The model gave no text. If it spends its tokens on thinking, an admin can turn that off in `messenger.extra_body`.',
    '模型没有给出文字。若它把 token 都用在了思考上，管理员可在 `messenger.extra_body` 中关闭思考。',
  ],
  translation: ["Translation, by the messenger's model:", '译文（由助手的模型翻译）：'],
  'translation-partial': [
    "Translation of the first part, by the messenger's model:",
    '前一部分的译文（由助手的模型翻译）：',
  ],
  'no-translation': ['No translation.', '没有译文。'],
} as const;
