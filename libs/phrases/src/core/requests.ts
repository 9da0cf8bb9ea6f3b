export const REQUESTS_PHRASES = {
  'request-permission': [
    '[{code}] {label} asks to use {tool}:',
    '[{code}] {label} 请求使用 {tool}：',
  ],
  'request-unnamed': ['[{code}] {label} asks for permission:', '[{code}] {label} 请求许可：'],
  'request-plan': [
    '[{code}] {label} asks you to approve its plan:',
    '[{code}] {label} 请求批准它的计划：',
  ],
  'request-question': ['[{code}] {label} asks:', '[{code}] {label} 提问：'],
  'request-trust': [
    '[{code}] {label} asks whether to trust this folder:',
    '[{code}] {label} 询问是否信任此目录：',
  ],
  'request-dialog': ['[{code}] {label} is waiting for you:', '[{code}] {label} 正在等你处理：'],
  'dialog-unknown': [
    'agentmesh cannot read this dialog, so answer it with `press` or in its terminal.',
    'agentmesh 无法识别这个对话框，请用 `按键` 或在它的终端里处理。',
  ],
  'how-to-press': [
    'Answer it with keys, as in `press {reference} down enter` or `press {reference} escape`.',
    '请用按键处理，如 `按键 {reference} 下 回车` 或 `按键 {reference} esc`。',
  ],
  'answer-at-desk': [
    'It can be answered only in its own terminal on {host}.',
    '只能在 {host} 上它自己的终端里处理。',
  ],
  'request-replaces': ['It replaces the existing file {path}.', '它会覆盖已有文件 {path}。'],
  'request-replaces-unseen': [
    'It replaces the existing file {path}. What is in that now cannot be shown, and would be lost.',
    '它会覆盖已有文件 {path}。该文件的现有内容无法显示，且将会丢失。',
  ],
  'several-allowed': ['(one or more)', '（可多选）'],
  'request-cut': [
    '… {count} more characters. `requests {code}` shows all of it.',
    '……还有 {count} 个字符。发送 `请求 {code}` 查看全部。',
  ],
  'how-to-approve': [
    'Say `approve {code}` or `deny {code} [reason]`.',
    '发送 `批准 {code}` 或 `拒绝 {code} [原因]`。',
  ],
  'how-to-always': [
    'Say `always {code}` to also allow `{rule}` in this session for 1h.',
    '发送 `总是 {code}` 则 1 小时内同时允许此会话的 `{rule}`。',
  ],
  'how-to-answer': [
    'Say `answer {code} {example}`, or `deny {code}`.',
    '发送 `回答 {code} {example}`，或 `拒绝 {code}`。',
  ],
  'requests-open': ['Still open:', '仍待处理的请求：'],
  'see-requests': ['`requests` shows what is asked.', '发送 `请求` 查看内容。'],
  'requests-unnamed': ['… and {count} more: say `requests`.', '……另有 {count} 个：发送 `请求`。'],

  'request-unknown': [
    'There is no request {code}. `requests` shows the open ones.',
    '没有编号为 {code} 的请求。发送 `请求` 查看。',
    404,
  ],
  'already-answered': [
    'Already answered: that request is no longer open.',
    '该请求已被处理，不再等待答复。',
  ],
  'request-too-large': [
    'Not all of this request can be shown, so it can be approved only at the desk.',
    '该请求无法完整显示，只能在本机批准。',
  ],
  'no-such-option': [
    'The dialog does not offer that choice as expected. Look with `screen`.',
    '对话框中没有预期的选项。发送 `屏幕` 查看。',
  ],
} as const;
