import { translator } from '../../core/translation.js';

export const t = translator({
  worktrees: ['Worktrees', '工作树'],
  'worktrees-hint': [
    'Give a new session a branch, and it works in a worktree of its own.',
    '给新会话指定分支，它就会在独立的 worktree 中工作。',
  ],
  prune: ['Remove all that can go', '清理所有可删除的'],
});
