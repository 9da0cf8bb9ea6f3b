/** Workers' requests, and consults. */
export const REQUESTS = {
  'request-permission': [
    '[{code}] {label} asks to use {tool}:',
    '[{code}] {label} 请求使用 {tool}：',
  ],
  'request-unnamed': ['[{code}] {label} asks for permission:', '[{code}] {label} 请求许可：'],
  'request-plan': [
    '[{code}] {label} asks you to approve its plan:',
    '[{code}] {label} 请求批准它的计划：',
  ],
  'request-question': ['[{code}] {label} asks:', '[{code}] {label} 提问：'],
  'request-trust': [
    '[{code}] {label} asks whether to trust this folder:',
    '[{code}] {label} 询问是否信任此目录：',
  ],
  'request-replaces': ['It replaces the existing file {path}.', '它会覆盖已有文件 {path}。'],
  'request-replaces-unseen': [
    'It replaces the existing file {path}. What is in that now cannot be shown, and would be lost.',
    '它会覆盖已有文件 {path}。该文件的现有内容无法显示，且将会丢失。',
  ],
  'transcript-stuck': [
    'Newer messages cannot be read, and are being asked for again.',
    '暂时无法读取更新的消息，正在重试。',
  ],
  'several-allowed': ['(one or more)', '（可多选）'],
  'request-cut': [
    '… {count} more characters. `requests {code}` shows all of it.',
    '……还有 {count} 个字符。发送 `请求 {code}` 查看全部。',
  ],
  'how-to-approve': [
    'Say `approve {code}` or `deny {code} [reason]`.',
    '发送 `批准 {code}` 或 `拒绝 {code} [原因]`。',
  ],
  'how-to-answer': [
    'Say `answer {code} {example}`, or `deny {code}`.',
    '发送 `回答 {code} {example}`，或 `拒绝 {code}`。',
  ],
  'effect-permission': ['Approval covers this one call.', '批准仅对这一次调用有效。'],
  'effect-plan': [
    'Approval leaves plan mode; each edit still asks.',
    '批准后退出计划模式，每次编辑仍会询问。',
  ],
  'effect-trust': [
    "Approval lasts, and lets the folder's settings and hooks run code.",
    '批准长期有效，该目录的设置和钩子将可以运行代码。',
  ],
  'no-requests': ['No worker is asking anything.', '没有等待处理的请求。'],
  'requests-open': [
    'Still open: {codes}. Say `requests`.',
    '仍待处理的请求：{codes}。发送 `请求` 查看。',
  ],

  'propose-answer': [
    "Answer {label} on {owner}'s {host}?",
    '答复 {owner} 的 {host} 上的 {label}？',
  ],
  'about-request': ['Request {code}: {about}', '请求 {code}：{about}'],
  'subject-answer': ['[{code}] "{about}" in {label}:', '[{code}] {label} 的“{about}”：'],
  'did-approve': ['Approved.', '已批准。'],
  'did-deny': ['Denied.', '已拒绝。'],
  'did-answer': ['Answered.', '已回答。'],

  'request-unknown': [
    'There is no request {code}. `requests` shows the open ones.',
    '没有编号为 {code} 的请求。发送 `请求` 查看。',
  ],
  'already-answered': [
    'Already answered: that request is no longer open.',
    '该请求已被处理，不再等待答复。',
  ],
  'answer-not-seen': [
    'The answer was given, but the agent has not shown that it took it.',
    '已作出答复，但 agent 没有显示它已接受。',
  ],
  'request-too-large': [
    'Not all of this request can be shown, so it can be approved only at the desk.',
    '该请求无法完整显示，只能在本机批准。',
  ],
  'no-such-option': [
    'The dialog does not offer that choice as expected. Look with `screen`.',
    '对话框中没有预期的选项。发送 `屏幕` 查看。',
  ],
  'is-a-question': [
    '{code} is a question. Say `answer {code} 1`, with the number that you choose.',
    '{code} 是一个提问。请发送 `回答 {code} 1`，填上所选的序号。',
  ],
  'not-a-question': [
    '{code} is not a question. Say `approve {code}` or `deny {code}`.',
    '{code} 不是提问。请发送 `批准 {code}` 或 `拒绝 {code}`。',
  ],
  'answer-count': [
    'There are {count} questions. Give an answer to each, with `;` between them.',
    '共有 {count} 个问题。请逐一回答，用 `;` 分隔。',
  ],
  'choose-one': [
    'Choose one number from 1 to {count}, or answer in words. Put a number of your own in quotes: `"8080"`.',
    '请从 1 到 {count} 中选一个序号，或用文字回答。自己的数字请加引号：`"8080"`。',
  ],
  'choice-unclear': [
    '{number} is an option itself, and also the number of the option {label}. Put the one that you mean in quotes: `"{number}"` or `"{label}"`.',
    '{number} 本身是一个选项，也是选项 {label} 的序号。请给要选的那个加引号：`"{number}"` 或 `"{label}"`。',
  ],
  'choices-count': [
    'Give one choice for each question, {count} in all.',
    '每个问题需要一个回答，共 {count} 个。',
  ],
  'answer-empty': [
    'The answer is empty. Choose an option, or answer in words.',
    '回答为空。请选择一个选项，或用文字回答。',
  ],
  'option-unknown': [
    'The question has no option {label}. Give a label exactly as it is listed.',
    '该问题没有选项 {label}。请按列出的原样填写。',
  ],
  'one-option-only': ['That question takes only one option.', '该问题只能选一个选项。'],
  'options-only': [
    'That question takes some of its options, not words.',
    '该问题只能从选项中选择，不能用文字回答。',
  ],
  'choose-some': [
    'Choose numbers from 1 to {count}, like `1,2`.',
    '请从 1 到 {count} 中选择序号，如 `1,2`。',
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
} as const;
