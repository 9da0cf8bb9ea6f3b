export const USAGE_PHRASES = {
  'usage-since': ['Usage since {day}', '{day} 以来的用量'],
  'usage-ever': ['Usage, all time', '全部用量'],
  'usage-none': ['No tokens were used in that time.', '这段时间没有用量。'],
  'usage-tokens': [
    'Tokens: {input} input, {output} output, {cacheRead} cache read, {cacheWrite} cache write',
    'Token：输入 {input}，输出 {output}，缓存读取 {cacheRead}，缓存写入 {cacheWrite}',
  ],
  'usage-cost': [
    'Estimated cost: {cost} (list prices of {date})',
    '估算费用：{cost}（按 {date} 的标价）',
  ],
  'usage-unpriced': [
    'No price is known for {models}. `usage.prices` can give one.',
    '没有 {models} 的价格。可在 `usage.prices` 中设置。',
  ],
  'usage-contexts': ['Context of live sessions:', '在线会话的上下文：'],
  'usage-consults': ['consults by {name}', '{name} 的询问'],

  'cost-unknown': ['unknown', '未知'],
  'cost-partial': ['{cost} + unknown', '{cost} + 未知'],
  'by-day': ['By day', '按天'],
  'by-host': ['By host', '按主机'],
  'by-project': ['By project', '按项目'],
  'by-agent': ['By agent', '按 agent'],
  'by-model': ['By model', '按模型'],
  'by-person': ['By person', '按人员'],
  'by-session': ['By session', '按会话'],

  'help-usage': [
    '`usage [30d|all] [by model|day|project]`: tokens, cost',
    '`用量 [今天|30天|全部] [按模型|按天|按项目|按会话] [主机]`：token 用量和估算费用',
  ],
} as const;
