export const CONSULT_PHRASES = {
  'how-to-apply': [
    'To have the session act on this, say `apply`.',
    '要让会话照此执行，发送 `采纳`。',
  ],
  'apply-text': [
    'I asked a read-only copy of you: "{question}". Please act on its answer:',
    '我问了你的只读副本：“{question}”。请按它的回答执行：',
  ],
  'nothing-to-apply': [
    'There is no answer to apply. `ask` first.',
    '没有可采纳的回答。请先 `问`。',
  ],

  'consult-from': ['From {label} (read-only):', '来自 {label}（只读）：'],
  'consult-continues': ['From {label} (read-only), continued:', '来自 {label}（只读），接上文：'],
  'consult-later': [
    'It is still answering; the answer will follow here. `stop` stops it.',
    '仍在回答，稍后会发到这里。发送 `停止` 可中止。',
  ],
  'consult-cost': [
    'Tokens: {input} in ({cached} cached), {output} out.',
    'Token：输入 {input}（缓存 {cached}），输出 {output}。',
  ],
  'consult-lossy': [
    'Lossy: the history was too large to replay, so this comes from a part or a summary of it.',
    '有损：历史过大无法完整重放，此回答仅基于其中一部分或摘要。',
  ],
  'consult-stopped': ['The consult was stopped.', '询问已停止。'],
  'consult-timed-out': [
    'No full answer came within {seconds} s. Ask something narrower, or raise `host.consult_timeout_seconds`.',
    '{seconds} 秒内没有得到完整回答。请缩小问题范围，或调大 `host.consult_timeout_seconds`。',
  ],
  'consult-failed': ['The read-only copy could not answer: {cause}', '只读副本无法回答：{cause}'],
  'cannot-consult': [
    '{agent} has no copy that is provably read-only. Use `read` or `send`.',
    '{agent} 没有可证明只读的副本。请使用 `查看` 或 `发送`。',
  ],
  'question-empty': [
    'There is no question. Write `ask QUESTION`.',
    '没有问题内容。请写 `问 问题`。',
    400,
  ],
  'too-many-consults': [
    'You already have {limit} consults running. Wait, or say `stop`.',
    '你已有 {limit} 个询问在进行。请等待，或发送 `停止`。',
  ],
  stopped: ['Stopped.', '已停止。'],
  'nothing-to-stop': [
    "No consult is running. To end a worker's turn, say `interrupt`.",
    '没有正在进行的询问。要中止会话的工作，请发送 `打断`。',
  ],

  'help-ask': [
    '`ask [@SESSION] QUESTION`: it answers from a read-only copy, undisturbed',
    '`问 [@会话] 问题`：由只读副本回答，不打扰会话',
  ],
  'help-stop': ['`stop`: stop waiting for that answer', '`停止`：停止正在进行的询问'],
  'help-apply': [
    '`apply`: send it the answer of the last `ask`, to act on',
    '`采纳`：把上一次询问的回答发给会话去执行',
  ],
} as const;
