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
    'No price is known for {models}. `usage refresh` may find one, or `usage.prices` can give one.',
    '没有 {models} 的价格。可用 `用量 刷新` 更新价格，或在 `usage.prices` 中设置。',
  ],
  'usage-too-long': [
    'Its usage in that time has over a million rows. Ask for fewer days.',
    '这段时间的用量记录超过一百万条。请缩短天数。',
  ],
  'usage-contexts': ['Context of live sessions:', '在线会话的上下文：'],
  'usage-consults': ['consults by {name}', '{name} 的询问'],
  'usage-quotas': ['Quotas:', '额度：'],

  'quota-week': ['week', '每周'],
  'quota-used': ['{percent}% used {age} ago', '{age}前已用 {percent}%'],
  'quota-resets': ['{used}, resets in {left}', '{used}，{left}后重置'],
  'quota-over': [
    'has been reset since the last figure, {age} ago',
    '上次数据在 {age}前，此后已重置',
  ],

  'prices-refreshed': [
    'The prices of {models} models are now those of {date}.',
    '已将 {models} 个模型的价格更新到 {date}。',
  ],
  'prices-unreachable': [
    'The prices stay as they were: {from} gave no catalogue ({cause}). Try again, or set `usage.catalogue_url` to a mirror.',
    '价格未变：无法从 {from} 下载价目表（{cause}）。请重试，或将 `usage.catalogue_url` 设为镜像地址。',
    502,
  ],
  'prices-unreadable': [
    'The prices stay as they were: what {from} sent is not a catalogue of genai-prices. Check `usage.catalogue_url`.',
    '价格未变：{from} 返回的不是 genai-prices 的价目表。请检查 `usage.catalogue_url`。',
    502,
  ],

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
    '`usage [30d|all] [by model|day|project]`: cost, quotas',
    '`用量 [今天|30天|全部] [按模型|按天|按项目|按会话] [主机]`：token 用量、估算费用和额度',
  ],
} as const;
