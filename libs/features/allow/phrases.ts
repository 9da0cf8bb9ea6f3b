export const ALLOW_PHRASES = {
  'propose-allow': [
    "Approve this without asking, whenever {owner}'s {label} requests it?",
    '每当 {owner} 的 {label} 请求以下操作时，都直接批准？',
  ],
  'rule-covers-edits': [
    'It covers files in {path}, but no hidden or secret file, and no settings of an agent.',
    '范围是 {path} 内的文件，不含隐藏文件、机密文件和 agent 的设置。',
  ],
  'rule-covers-arguments': ['`*` stands for any arguments.', '`*` 代表任意参数。'],
  'rule-lasts-hours': [
    'It ends in {n}h, or when the agent exits.',
    '{n} 小时后或 agent 退出时失效。',
  ],
  'rule-lasts-minutes': [
    'It ends in {n}m, or when the agent exits.',
    '{n} 分钟后或 agent 退出时失效。',
  ],
  'subject-allow': ['[{code}] `{rule}` in {label}:', '[{code}] {label} 的 `{rule}`：'],
  'did-allow': ['Allowed.', '已允许。'],
  'grant-allow': ['approves `{rule}`', '直接批准 `{rule}`'],
  'by-rule': ['By rule {code}:', '按规则 {code}：'],
  'rule-uses': [
    'Approved by rule {code}: {count} × `{rule}`.',
    '已按规则 {code} 批准 {count} 次：`{rule}`。',
  ],

  'no-rule-offered': [
    'No rule can cover {code}, so nothing was done. `requests {code}` shows how to answer it.',
    '没有规则能涵盖 {code}，未执行任何操作。发送 `请求 {code}` 查看如何答复。',
  ],
  'rule-not-shown': [
    'You have not been shown the rule for {code}, so nothing was done. `requests {code}` shows it.',
    '你还没有看到 {code} 的规则，因此未执行任何操作。发送 `请求 {code}` 查看。',
  ],
  'rule-unreadable': [
    "A rule is `edits`, a tool's name, or a plain command with at most a last `*`, as in `npm test *`. It has no variable, substitution or redirection.",
    '规则可以是 `edits`、工具名，或至多以一个 `*` 结尾的普通命令，如 `npm test *`。不能含变量、命令替换或重定向。',
  ],
  'rule-whole-tool': [
    'No rule covers all of {rule}. Name a command, as in `npm test *`, or say `edits`.',
    '规则不能涵盖整个 {rule}。请写出命令，如 `npm test *`，或用 `edits`。',
  ],
  'rule-too-wide': [
    '`{rule}` would let any command run. Write more of the command, or all of it without `*`.',
    '`{rule}` 会让任意命令都能运行。请把命令写得更具体，或写出完整命令且不带 `*`。',
  ],
  'rule-runs-input': [
    '`{program}` could run whatever its input says, so a pipe into it is always asked about.',
    '`{program}` 可能执行输入中的任何内容，因此通过管道传给它的命令总是需要询问。',
  ],
  'rule-changes-shell': [
    '`{program}` changes what later commands do, so it is always asked about. Leave it out of the rule.',
    '`{program}` 会改变后续命令的行为，因此总是需要询问。请从规则中去掉它。',
  ],
  'rule-time': [
    'A rule lasts 12 hours at most. Write its time as `30m` or `2h`.',
    '规则最长有效 12 小时。时长请写成 `30分钟` 或 `2小时`。',
  ],
  'rule-unsupported': [
    '{agent} does not say exactly enough what such a request would do, so no rule can approve it. Use `approve`.',
    '{agent} 没有准确说明这类请求会做什么，因此不能按规则批准。请用 `批准`。',
  ],
  'request-left-rule': [
    'The request is no longer what the rule covers, so it was left open.',
    '该请求已不在规则范围内，因此仍待处理。',
  ],

  'help-allow': [
    '`allow [@SESSION] RULE [for 1h]`: approve `edits` or `npm test *` unasked',
    '`允许 [@会话] 规则 [持续 1小时]`：直接批准 `edits` 或 `npm test *`',
  ],
} as const;
