import { translator } from '../../core/translation.js';

export const t = translator({
  'workspace-or-directory': ['Workspace or directory', '工作区或目录'],
  when: ['When', '时间'],
  now: ['now', '现在'],
  'in-2-hours': ['in 2 hours', '2小时后'],
  'tomorrow-at-9': ['tomorrow at 9', '明天9点'],
  'every-weekday-at-9': ['every weekday at 9', '每个工作日9点'],
  'the-least-busy': ['The least busy', '最空闲的'],
  'added-to-its-prompt': ['Added to its prompt', '追加到其提示之后'],
  'worktree-branch': ['In a new worktree, on this branch', '在新的 worktree 中，使用此分支'],
});
