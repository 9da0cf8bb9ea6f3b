export const PRESS_PHRASES = {
  'propose-press': [
    "Press `{keys}` on this screen of {owner}'s {label}?",
    '在 {owner} 的 {label} 的以下屏幕按 `{keys}`？',
  ],
  'press-terms': [
    'agentmesh cannot tell what that does. It may change a setting or grant a right.',
    'agentmesh 无法判断其效果，它可能更改设置或授予权限。',
  ],
  'subject-press': ['[{code}] `{keys}` in {label}:', '[{code}] 在 {label} 按 `{keys}`：'],
  'pressed-closed': ['Pressed, and the dialog has closed.', '已按下，对话框已关闭。'],
  'pressed-ended': ['Pressed, and the worker has ended.', '已按下，worker 已结束。'],
  'pressed-open': [
    'Pressed. A dialog is still open, which `screen` shows.',
    '已按下。仍有对话框打开，发送 `屏幕` 查看。',
  ],
  'press-unseen': [
    'A key was pressed, but the screen did not change. No further key was pressed.',
    '已按键，但屏幕没有变化，未再按其他键。',
  ],
  'press-screen-changed': [
    'The screen is no longer the one that was shown. Look with `screen`.',
    '屏幕已不是之前显示的内容。请发送 `屏幕` 查看。',
  ],
  'press-no-dialog': [
    '{label} shows no dialog. To write to it, use `send`.',
    '{label} 没有打开的对话框。要发消息请用 `发送`。',
  ],
  'press-known-dialog': [
    'That dialog is the request {code}. Settle it with `approve`, `deny` or `answer`.',
    '该对话框是请求 {code}。请用 `批准`、`拒绝` 或 `回答` 处理。',
  ],
  'press-bad-keys': [
    'Name up to {most} keys: any of `up`, `down`, `left`, `right` and `tab`, and last perhaps `enter`, `escape`, `space`, a letter or a digit.',
    '最多 {most} 个键：可用 `上`、`下`、`左`、`右`、`tab`，最后一个还可以是 `回车`、`esc`、`空格`、字母或数字。',
    400,
  ],

  'help-press': [
    '`press [SESSION] KEY…`: answer an unknown dialog',
    '`按键 [会话] 键…`：处理无法识别的对话框',
  ],
} as const;
