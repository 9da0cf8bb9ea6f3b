export const CHANGES_PHRASES = {
  'repository-is-home': [
    'That working tree is the whole home directory, with its keys, and is never shown. Give the project a repository of its own.',
    '该工作区是整个主目录，其中含有密钥，因此不会显示。请为项目单独建立仓库。',
  ],
  'file-unchanged': ['{path} is not among the changed files.', '{path} 不在改动的文件中。'],
  'changes-on': ['on {branch}', '分支 {branch}'],
  'changes-detached': ['detached at {commit}', '游离于 {commit}'],
  'changes-none': ['No uncommitted changes.', '没有未提交的改动。'],
  'changes-total': [
    'Files changed: {count} (+{added} −{removed})',
    '改动的文件：{count} 个（+{added} −{removed}）',
  ],
  'changes-where': [
    'The diff is in the console, or `agentmesh changes {handle} --diff`.',
    '差异请在控制台查看，或运行 `agentmesh changes {handle} --diff`。',
  ],
  'file-added': ['added', '新增'],
  'file-modified': ['modified', '修改'],
  'file-deleted': ['deleted', '删除'],
  'file-renamed': ['renamed', '重命名'],
  'file-untracked': ['untracked', '未跟踪'],
  'file-binary': ['binary', '二进制'],
  'file-large': ['too large to show', '太大，不显示'],
  'file-repository': ['another repository', '另一个仓库'],

  'help-changes': ['`changes [SESSION]`: its uncommitted files', '`改动 [会话]`：未提交的文件改动'],
} as const;
