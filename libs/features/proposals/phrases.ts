export const PROPOSALS_PHRASES = {
  'nothing-pending': ['Nothing is pending.', '没有待办事项。'],

  'help-pending': [
    '`pending`: your proposals and waiting actions',
    '`待办`：你的提议和等待中的操作',
  ],
} as const;
