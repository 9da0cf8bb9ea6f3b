export const POLICY_PHRASES = {
  'host-read-only': [
    'That host is read-only. Its owner can change `host.mode` there.',
    '该主机为只读。其所有者可以在本机修改 `host.mode`。',
    403,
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
} as const;
