export const SETTINGS_PHRASES = {
  'settings-blank': [
    '{path} is empty or missing. Put it back; or, to start afresh, write a comment in it.',
    '{path} 为空或不存在。请恢复它；如要重新开始，请在其中写一行注释。',
  ],
  'settings-closed': [
    '{path} cannot be read ({cause}). Check its permissions, and where it leads if it is a link.',
    '无法读取 {path}（{cause}）。请检查其权限；如果它是链接，请检查其指向。',
  ],
  'settings-not-utf8': [
    '{path} has a setting that is not in UTF-8. Save the file as UTF-8, and type again whatever looks garbled.',
    '{path} 中有设置不是 UTF-8 编码。请将文件另存为 UTF-8，并重新输入显示为乱码的内容。',
  ],
  'settings-odd-space': [
    'Line {line} of {path} has a no-break or full-width space, or another invisible character. Type that line again.',
    '{path} 第 {line} 行含有不换行空格、全角空格或其他不可见字符。请重新输入该行。',
  ],
  'setting-takes-one': [
    '{key} takes one value: `agentmesh config set {key} "VALUE"`, with the quotes if it has spaces.',
    '{key} 只接受一个值：`agentmesh config set {key} "VALUE"`，含空格时请加引号。',
  ],

  'settings-unreadable': [
    '{path} is not valid TOML: {cause} Fix that line; the file must be UTF-8, with plain "quotes".',
    '{path} 不是有效的 TOML：{cause} 请修正该行；文件须为 UTF-8，并使用半角引号。',
  ],
  'setting-unknown': [
    '{key} is not a setting. Did you mean {nearest}? `agentmesh config list` shows them all.',
    '没有 {key} 这个设置。是不是 {nearest}？可用 `agentmesh config list` 查看全部。',
    400,
  ],
  'setting-invalid': [
    'The setting {key} is wrong: {cause}. Fix it with `agentmesh config set {key} VALUE`.',
    '设置 {key} 有误：{cause}。请用 `agentmesh config set {key} VALUE` 修正。',
    400,
  ],
  'setting-from-environment': [
    '{key} is set by the variable {variable}, which comes before the file. Change or unset that.',
    '{key} 由环境变量 {variable} 设置，其优先级高于文件。请修改或取消该变量。',
  ],
  'variable-invalid': [
    'The variable {variable} is wrong: {cause}. Change or unset it.',
    '环境变量 {variable} 有误：{cause}。请修改或取消它。',
  ],
} as const;
