export const WORKTREES_PHRASES = {
  'worktree-place': [
    'That is {path}. It starts from the last commit of {base}.',
    '位置是 {path}，基于 {base} 的最新提交。',
  ],
  'worktree-taken': [
    '{path} already has a branch or a worktree named {name}. Choose another name.',
    '{path} 已有名为 {name} 的分支或 worktree。请换一个名字。',
  ],
  'no-commit': [
    '{path} is in no commit yet, so a worktree would not have it. Commit it first.',
    '{path} 尚未包含在任何提交中，worktree 里不会有它。请先提交。',
  ],
  'worktree-would-expose': [
    '{path} holds an excluded directory, which a worktree would copy. Run without one.',
    '{path} 中有被排除的目录，worktree 会复制它。请不要使用 worktree。',
  ],
  'worktree-live': ['It stays, as a session is running in it.', '不会删除：其中有会话正在运行。'],
  'worktree-dirty': ['It stays, as it has uncommitted work.', '不会删除：其中有未提交的改动。'],
  'worktree-unmerged': [
    'It stays, as it has commits that are not merged ({count}).',
    '不会删除：其中有尚未合并的提交（{count} 个）。',
  ],
  'worktree-submodule-unpushed': [
    'It stays, as its submodule {name} has commits that are not pushed.',
    '不会删除：其子模块 {name} 中有尚未推送的提交。',
  ],
  'worktree-locked': [
    'It stays, as it is locked; `git worktree unlock` undoes that.',
    '不会删除：它已被锁定，可用 `git worktree unlock` 解锁。',
  ],
  'worktree-holds-excluded': [
    'It stays, as it holds an excluded directory.',
    '不会删除：其中有被排除的目录。',
  ],
  'worktree-nowhere-aside': [
    'A worktree stays, as its ignored files would be moved to {place}, which is excluded.',
    '有 worktree 不会删除：其被忽略的文件要移到 {place}，而该目录已被排除。',
  ],
  'worktree-changed': [
    'It has changed since it was shown, so nothing was touched. Ask again.',
    '显示之后它已有变化，因此未做任何改动。请重新发起。',
  ],
  'worktree-free': ['It can be removed.', '可以删除。'],
  'worktree-unknown': [
    'No worktree is named {name}. `worktrees` lists them.',
    '没有名为 {name} 的 worktree。可用 `工作树` 查看。',
    404,
  ],
  'worktree-ambiguous': [
    '{name} could be {candidates}. Give the host, or the whole path.',
    '{name} 可能是 {candidates}。请指定主机或完整路径。',
  ],
  'no-worktrees': [
    'There are no worktrees. `run … --worktree NAME` makes one.',
    '没有 worktree。可用 `运行 … --worktree 名字` 创建。',
  ],
  'nothing-to-prune': [
    'No worktree can be removed. `worktrees` says why each stays.',
    '没有可删除的 worktree。可用 `工作树` 查看各自保留的原因。',
  ],
  'propose-remove-worktree': [
    "Remove the worktree {label} from {owner}'s {host}?",
    '从 {owner} 的 {host} 删除 worktree {label}？',
  ],
  'worktree-deletes-branch': [
    'Its merged branch {branch} goes too.',
    '其已合并的分支 {branch} 也会删除。',
  ],
  'worktree-keeps-branches': ['No branch goes with it.', '不会删除任何分支。'],
  'worktree-deletes': ['Build output is deleted: {paths}', '删除构建产物：{paths}'],
  'worktree-sets-aside': [
    'What git does not keep is moved to {place}: {paths}',
    'git 未保存的文件会移到 {place}：{paths}',
  ],
  'subject-remove-worktree': ['[{code}] Worktree {label}:', '[{code}] worktree {label}：'],
  'worktree-removed': ['Removed.', '已删除。'],
  'worktree-removed-but': [
    'Removed. What git did not keep is in {place}',
    '已删除。git 未保存的文件在 {place}',
  ],

  'help-worktrees': ['`worktrees [prune|remove NAME]`', '`工作树 [清理|删除 名字]`'],
} as const;
