import { translator } from '../../core/translation.js';

export const t = translator({
  failed: ['failed', '失败'],
  transcript: ['Transcript', '对话记录'],
  'earlier-messages': ['Earlier messages', '更早的消息'],
  latest: ['Latest', '最新'],
  'more-characters': ['Show {count} more characters', '显示其余 {count} 个字符'],
  result: ['Result', '结果'],
});
