export const PROGRESS_PHRASES = {
  'progress-mode': ['Mode: {mode}', '模式：{mode}'],
  'context-left': ['Context: {percent}% left of {window}', '上下文：剩余 {percent}%，共 {window}'],
  'context-used': ['Context: {tokens} tokens used', '上下文：已用 {tokens} token'],
} as const;
