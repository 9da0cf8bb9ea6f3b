import { translator } from '../../core/translation.js';

export const t = translator({
  usage: ['Usage', '用量'],
  today: ['Today', '今天'],
  input: ['Input', '输入'],
  output: ['Output', '输出'],
  'cache-read': ['Cache read', '缓存读取'],
  'cache-write': ['Cache write', '缓存写入'],
  'charts-show': ['Charts show', '图表显示'],
  'token-count': ['Token count', 'Token 数'],
  cost: ['Cost', '费用'],
  'estimated-cost': ['Estimated cost, at list prices of {date}', '估算费用（按 {date} 的标价）'],
  'refresh-prices': ['Refresh prices', '更新价格'],
  quotas: ['Quotas', '额度'],
  'context-of-live-sessions': ['Context of live sessions', '在线会话的上下文'],
});
