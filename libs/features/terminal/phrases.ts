export const TERMINAL_PHRASES = {
  'screen-of': ['The screen of {label}:', '{label} 的屏幕：'],
  'propose-lease': ["Type directly into {owner}'s {label}?", '直接向 {owner} 的 {label} 键入？'],
  'lease-terms': [
    'For {minutes} minutes your keys go to its pane with no further confirmation, dialogs and shell mode included.',
    '{minutes} 分钟内，你的按键将直接进入其窗格，不再确认，对话框和 shell 模式也不例外。',
  ],
  'grant-lease': ['type into its terminal', '直接向其终端键入'],
  'subject-lease': ['[{code}] Keyboard of {label}:', '[{code}] {label} 的键盘：'],
  leased: ['It is yours for {minutes} minutes.', '你可以使用 {minutes} 分钟。'],
  'lease-taken': [
    '{holder} has its keyboard, for up to {minutes} more minutes. Ask them to give it back, or use `send`.',
    '{holder} 正在使用它的键盘，最多还有 {minutes} 分钟。请让对方交还，或改用 `发送`。',
  ],
  'lease-over': [
    'The lease on the keyboard has ended. Ask for another to go on typing.',
    '键盘租用已结束。如需继续输入，请重新申请。',
  ],
  'no-screen': [
    'That session has no pane to show. `read` gives its transcript, and `takeover` moves one from a plain terminal into tmux.',
    '该会话没有可显示的窗格。`查看` 可读取对话记录，`接管` 可把普通终端里的会话移入 tmux。',
  ],

  'help-screen': ['`screen [SESSION]`: its terminal', '`屏幕 [会话]`：查看它的终端'],
} as const;
