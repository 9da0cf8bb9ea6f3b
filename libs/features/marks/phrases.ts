export const MARKS_PHRASES = {
  renamed: ['It is now listed as {label}.', '现在显示为 {label}。'],
  'name-too-long': ['A name can have at most {limit} characters.', '名字最多 {limit} 个字符。'],
  pinned: ['{label} is pinned to the top of your list.', '已将 {label} 置顶。'],
  hidden: [
    '{label} is hidden from your list, except in `list all`.',
    '已隐藏 {label}，仅在 `列出 全部` 中显示。',
  ],
  unmarked: ['{label} is listed as usual.', '{label} 已恢复正常显示。'],

  'help-rename': [
    '`rename [@SESSION] NAME`: name it in lists; `-` undoes it',
    '`重命名 [@会话] 名字`：设置列表中的名字；`-` 表示还原',
  ],
  'help-pin': [
    '`pin`, `unpin`, `hide`, `unhide [SESSION]`: arrange your own list',
    '`置顶`、`取消置顶`、`隐藏`、`取消隐藏 [会话]`：整理你自己的列表',
  ],
} as const;
