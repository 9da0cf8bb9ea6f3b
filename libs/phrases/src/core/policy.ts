/** A host's own policy, and the settings that give it. */
export const POLICY = {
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
  'policy-kept': [
    "Until then the host's last good settings stay in force.",
    '在此之前，主机沿用上一份有效的设置。',
  ],
  'restriction-kept': [
    'The settings file no longer has {key}, so its last value stays in force. `agentmesh config unset {key}` lifts it.',
    '设置文件中已没有 {key}，因此沿用其上一个值。可用 `agentmesh config unset {key}` 解除。',
  ],
  'restriction-misplaced': [
    '{key} is in the wrong table, and is applied to the host all the same. Move it under [host].',
    '{key} 写在了错误的表中，但仍对主机生效。请把它移到 [host] 下。',
  ],

  'exclude-matches': ['{entry} excludes {folders}.', '{entry} 排除了 {folders}。'],
  'exclude-matches-nothing': [
    '{entry} matches nothing on this machine now. Check its spelling, unless it is gone or still to come.',
    '{entry} 目前在本机没有任何匹配。除非该目录已删除或尚未创建，请检查拼写。',
  ],
  'exclude-misspelt': [
    '{entry} matches nothing on this machine. Did you mean {nearest}? If not, make the directory first.',
    '{entry} 在本机没有任何匹配。是不是 {nearest}？如果不是，请先创建该目录。',
  ],
  'exclude-not-a-path': [
    'host.exclude takes paths that start with / or ~/, and {entry} is not one.',
    'host.exclude 只接受以 / 或 ~/ 开头的路径，{entry} 不是。',
  ],
  'exclude-unknown': [
    '{entry} is not an entry of host.exclude. `agentmesh config get host.exclude` lists them.',
    '{entry} 不是 host.exclude 中的一项。可用 `agentmesh config get host.exclude` 查看。',
  ],
  'exclude-keep': [
    'The new list replaces the old one. Keep {entries} excluded too?',
    '新列表会替换旧列表。是否继续排除 {entries}？',
  ],
  'exclude-dropped': [
    '{entry} is no longer excluded. `agentmesh config add host.exclude DIR` adds to the list.',
    '{entry} 不再被排除。可用 `agentmesh config add host.exclude DIR` 加入列表。',
  ],
  'excludes-nothing': ['host.exclude is empty.', 'host.exclude 为空。'],

  'attaches-or-searches': [
    'This also attaches {path}; if that does not exist, a file of the project with a name like it.',
    '还会附上 {path}；如果它不存在，则附上项目中名称相近的文件。',
  ],
  'attachment-moved': [
    'The worker has moved to {directory}, where @{path} is not the file that was shown. Send it again.',
    '该 worker 已切换到 {directory}，@{path} 在那里不是之前显示的文件。请重新发送。',
  ],
  'attachment-uncertain': [
    'The agent would search for @{path}, and could reach a directory that the host keeps private. Name one file exactly, or put \\ before the @.',
    '该 agent 会搜索 @{path}，可能触及主机排除的目录。请写出确切的文件，或在 @ 前加 \\。',
  ],
} as const;
