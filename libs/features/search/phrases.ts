export const SEARCH_PHRASES = {
  'search-empty': [
    'Give the words to look for, as in `search retry logic`.',
    '请给出要找的词，例如 `搜索 重试逻辑`。',
  ],
  'search-too-long': [
    'A search takes at most {limit} characters. Use fewer words.',
    '搜索内容最多 {limit} 个字符。请减少一些词。',
  ],
  'search-none': ['No message has all of those words.', '没有消息同时包含这些词。'],
  'search-more': ['`more` shows further hits.', '发送 `更多` 查看后面的结果。'],
  'hit-prompt': ['prompt', '提示'],
  'hit-reply': ['reply', '回复'],
  'hit-edit': ['edited', '编辑了文件'],
  'hit-age': ['{age} ago', '{age}前'],
  'hit-matches': ['{count} matches', '{count} 处匹配'],
  'hit-read': ['`read {handle} message {id}`', '`查看 {handle} 消息 {id}`'],

  'help-search': [
    '`search WORDS`: what any session said or edited',
    '`搜索 关键词`：在所有会话的提示、回复和编辑过的文件名中查找',
  ],
} as const;
