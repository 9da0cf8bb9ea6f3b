export const DIRECTORIES_PHRASES = {
  'directory-missing': ['{path} is not a directory on the host.', '主机上没有目录 {path}。'],
  'directory-not-allowed': [
    'The host does not allow new sessions in {path}. Its owner can run `agentmesh workspaces add NAME DIR` there.',
    '主机不允许在 {path} 新建会话。其所有者可在本机运行 `agentmesh workspaces add NAME DIR`。',
  ],
  'directory-unknown': [
    'Name a directory on {host}: a path, or one of {names}.',
    '请指定 {host} 上的目录：可以是路径，或 {names} 之一。',
  ],
  'no-directories': [
    '{host} has no workspaces or sessions yet. Run `agentmesh workspaces add NAME DIR` there.',
    '{host} 上还没有工作区或会话。请在该机器上运行 `agentmesh workspaces add NAME DIR`。',
  ],
  'directory-ambiguous': [
    '"{name}" fits several directories: {paths}. Give the path.',
    '“{name}”对应多个目录：{paths}。请给出路径。',
  ],

  'not-a-repository': [
    '{path} is not in a git working tree, so there is nothing to compare it with.',
    '{path} 不在 git 工作区中，无法比较改动。',
  ],
  'git-failed': ['git could not read that repository: {cause}', 'git 无法读取该仓库：{cause}'],
  'git-overran': [
    'That working tree has too much to compare: git took over 20 s or printed over 32 MB. Add generated files to .gitignore.',
    '该工作区要比较的内容太多：git 用时超过 20 秒或输出超过 32 MB。请把生成的文件加入 .gitignore。',
  ],
} as const;
