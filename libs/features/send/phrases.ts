export const SEND_PHRASES = {
  'propose-send': ["Send this to {owner}'s {label}?", '向 {owner} 的 {label} 发送以下内容？'],
  'ask-instead': [
    'If that is a question, `ask` has a read-only copy answer it instead.',
    '如果这是个问题，回复 `问` 可改由只读副本回答。',
  ],
  'subject-send': ['[{code}] "{text}" to {label}:', '[{code}] 发给 {label} 的“{text}”：'],
  delivered: ['Delivered, and seen in the transcript.', '已送达，对话记录中已出现。'],
  'goes-mid-turn': [
    'It goes into the running turn, whose work goes on.',
    '消息会进入正在进行的回合，工作不会中断。',
  ],
  queued: [
    'Queued in the agent, which reads it after its present step.',
    '已进入 agent 的队列，它会在当前这一步之后读到。',
  ],
  'queued-then-ended': [
    'The worker ended before it read the message.',
    'worker 在读到这条消息之前已结束。',
  ],
  'queued-then-stored': [
    'The worker ended before it read the message. The agent has stored it, and may read it once it is resumed.',
    'worker 在读到这条消息之前已结束。agent 已保存这条消息，恢复后可能会读到。',
  ],
  'queued-then-lost': [
    'The turn ended, and the agent has not read the message. It may be back in the prompt, or still queued for the next turn. Look with `screen` before you send it again.',
    '回合已结束，但 agent 没有读到这条消息。它可能回到了输入框，也可能仍在排队等下一轮。重发之前请先发送 `屏幕` 查看。',
  ],
  'now-or-interrupt': [
    '`--now` lets the turn go on, and `--interrupt` ends it. Choose one.',
    '`--立即` 不会中断回合，`--打断` 会结束回合。请二选一。',
    400,
  ],
  'wait-no-prompt': [
    'Waiting for the prompt, which is not on screen.',
    '输入框不在屏幕上，等待其出现。',
  ],
  'wait-draft': [
    'Waiting for a draft that somebody has in the prompt.',
    '输入框里有人写了草稿，等待其处理。',
  ],
  'attachment-excluded': [
    '@{path} is in a directory that the host keeps private. Leave it out.',
    '@{path} 位于主机排除的目录中。请去掉它。',
  ],
  'text-not-as-shown': [
    'The host would not type this text as it was shown. Run the same version on the hub and the host.',
    '主机无法按所示内容原样输入。请让中枢和主机使用相同版本。',
  ],
  'pane-changed': [
    'The pane changed after the paste, so Enter was not pressed. The text is erased from the prompt, unless somebody has typed beside it.',
    '粘贴后窗格内容变了，因此没有按回车。文本会从输入框中清除，除非有人在旁边输入了内容。',
  ],
  'blocked-by-hook': [
    "Not sent: one of the agent's hooks turned it away. {output}",
    '未发送：被该 agent 的钩子拦下。{output}',
  ],
  'not-in-transcript': [
    'The text was typed, but has not appeared in the transcript.',
    '文本已输入，但没有出现在对话记录中。',
  ],
  'propose-then-send': ['Then send it this:', '然后向它发送：'],
  'attachment-moved': [
    'The worker has moved to {directory}, where @{path} is not the file that was shown. Send it again.',
    '该 worker 已切换到 {directory}，@{path} 在那里不是之前显示的文件。请重新发送。',
  ],
  'attachment-uncertain': [
    'The agent would search for @{path}, and could reach a directory that the host keeps private. Name one file exactly, or put \\ before the @.',
    '该 agent 会搜索 @{path}，可能触及主机排除的目录。请写出确切的文件，或在 @ 前加 \\。',
  ],
  'only-plain-send': [
    'Only a plain message to a session that can be typed into can be scheduled. Take it over first, and leave out now, interrupt and force.',
    '只能定时向可输入的会话发送普通消息。请先接管该会话，并去掉立即、打断和强制选项。',
  ],

  'help-send': [
    '`send [--now|--interrupt] [--check C] [@SESSION…] TEXT`: type a message into it; `--now` steers its turn',
    '`发送 [--立即|--打断] [--check 检查] [@会话…] 内容`：向会话输入消息；`--立即` 可送入当前回合',
  ],
} as const;
