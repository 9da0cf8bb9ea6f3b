import { translator } from '../../core/translation.js';

export const t = translator({
  search: ['Search', '搜索'],
  'search-hint': ['Prompts, replies and edited files', '提示、回复和编辑过的文件'],
});
