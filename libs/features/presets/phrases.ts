export const PRESETS_PHRASES = {
  'preset-unknown': [
    'There is no preset {name}. `presets` lists them.',
    '没有名为 {name} 的预设。可用 `预设` 查看。',
    404,
  ],
  'preset-exists': [
    'The preset {name} exists already. Remove it first, or choose another name.',
    '预设 {name} 已存在。请先删除，或换一个名字。',
  ],
  'preset-name-invalid': [
    '"{name}" cannot name a preset. Use one word of up to 40 letters, digits and dashes that is not a host\'s name.',
    '“{name}”不能作为预设名。请使用不超过 40 个字母、数字或连字符的单词，且不要与主机同名。',
    400,
  ],
  'preset-added': [
    'The preset {name} is saved. `run {name}` starts it.',
    '预设 {name} 已保存。可用 `运行 {name}` 启动。',
  ],
  'preset-removed': ['The preset {name} is removed.', '预设 {name} 已删除。'],
  'no-presets': [
    'There are no presets. Add one with `presets add NAME WORKSPACE PROMPT`.',
    '还没有预设。可用 `预设 添加 名字 工作区 提示` 添加。',
  ],

  'help-presets': [
    '`presets [add NAME DIR PROMPT|remove NAME]`',
    '`预设 [添加 名字 工作区 提示|删除 名字]`',
  ],
} as const;
