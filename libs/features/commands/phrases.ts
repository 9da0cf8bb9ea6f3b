export const COMMANDS_PHRASES = {
  'propose-command': [
    "Run this command in {owner}'s {label}?",
    '在 {owner} 的 {label} 中执行以下命令？',
  ],
  'command-about': ['It says of itself: {about}', '该命令的说明：{about}'],
  'subject-command': ['[{code}] `/{name}` in {label}:', '[{code}] 在 {label} 执行 `/{name}`：'],
  'command-ran': ['It ran.', '已执行。'],
  'command-began-turn': ['It has begun a turn.', '已执行，新的回合已开始。'],
  'command-running': ['It is running.', '正在执行。'],
  'command-refused': ['The agent says: {output}', 'agent 的答复：{output}'],
  'command-unseen': [
    'The agent has recorded no result of it. Look with `screen`.',
    'agent 没有记录该命令的结果。请发送 `屏幕` 查看。',
  ],
  'command-not-offered': [
    'The session does not offer `{name}` now, so nothing was run.',
    '该会话目前没有 `{name}` 命令，未执行任何内容。',
  ],
  'command-takes-no-words': [
    'In this agent `{name}` takes no words, so nothing was run. Send it alone.',
    '该 agent 的 `{name}` 不接受参数，未执行任何内容。请单独发送。',
  ],
  'command-expands-words': [
    '{name} puts its words into a shell command or an @file without asking, so nothing was run. Give it words only at the desk.',
    '{name} 会不经询问就把参数放进 shell 命令或 @文件，因此未执行任何内容。带参数时请在终端中运行。',
  ],
  'command-words-expand': [
    'The agent would attach an @file or run a shell command in those words without asking, so nothing was run. Leave out the @ or the backticks.',
    'agent 会不经询问就附上参数中的 @文件或执行其中的 shell 命令，因此未执行任何内容。请去掉 @ 或反引号。',
  ],
  'commands-unread': [
    'The agent did not say which commands and models it has ({output}). `send --text` types a text as words.',
    'agent 没有给出它的命令和模型（{output}）。`发送 --文字` 可作为普通文字发送。',
  ],
  'not-a-command-there': [
    'It goes as text, since `commands` has none of that name.',
    '`命令` 列表中没有这个名字，因此作为普通文字发送。',
  ],
  'commands-need-takeover': [
    'It goes as text. To run it as a command, say `takeover` first, and then send it.',
    '它将作为普通文字发送。若要作为命令执行，请先发送 `接管`，再发送它。',
  ],
  'no-commands': ['It has no command that can be run from here.', '它没有可以从这里执行的命令。'],
  'command-row': ['`/{name}` {about}', '`/{name}` {about}'],
  'how-to-run-command': ['`send /NAME` runs one.', '用 `发送 /名称` 执行。'],

  'help-commands': [
    '`commands [SESSION]`: what `send /NAME`, such as `/compact`, can run',
    '`命令 [会话]`：可用 `发送 /名称` 执行的命令，如 `/compact`',
  ],
} as const;
