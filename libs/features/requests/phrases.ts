export const REQUESTS_PHRASES = {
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

  'propose-answer': ["Answer {owner}'s {label}?", '答复 {owner} 的 {label}？'],
  'about-request': ['Request {code}: {about}', '请求 {code}：{about}'],
  'subject-answer': ['[{code}] "{about}" in {label}:', '[{code}] {label} 的“{about}”：'],
  'did-approve': ['Approved.', '已批准。'],
  'did-deny': ['Denied.', '已拒绝。'],
  'did-answer': ['Answered.', '已回答。'],

  'request-row-unknown': [
    'Your last list of requests here has no row {row}. `requests` makes a new one.',
    '你在这里最近的请求列表没有第 {row} 行。发送 `请求` 重新列出。',
    404,
  ],
  'request-row-cut': [
    'The list showed only a part of {code}, so it was not approved. `requests {code}` shows more.',
    '列表只显示了 {code} 的一部分，因此没有批准。发送 `请求 {code}` 查看更多。',
  ],
  'approve-which': [
    'It is not certain which request you mean, so nothing was approved.',
    '无法确定你指的是哪个请求，因此没有批准任何请求。',
  ],
  'about-code': ['[{code}]', '[{code}] '],
  'answer-not-seen': [
    'The answer was given, but the agent has not shown that it took it.',
    '已作出答复，但 agent 没有显示它已接受。',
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

  'help-requests': [
    '`requests [CODE]`: what workers are asking you',
    '`请求 [编号]`：会话正在等你处理的请求',
  ],
} as const;
