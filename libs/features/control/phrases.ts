export const CONTROL_PHRASES = {
  'propose-interrupt': ["Interrupt {owner}'s {label}?", '打断 {owner} 的 {label}？'],
  'propose-exit': ["End {owner}'s {label}?", '结束 {owner} 的 {label}？'],
  'propose-takeover': [
    "Stop {owner}'s {label} in its terminal, and resume it in tmux?",
    '停止 {owner} 在终端中的 {label}，并在 tmux 中恢复？',
  ],
  'propose-resume': ["Resume {owner}'s {label} in tmux?", '在 tmux 中恢复 {owner} 的 {label}？'],
  'keeps-launch': [
    'It keeps its id, directory, model, launch flags and environment.',
    '保留其编号、目录、模型、启动参数和环境变量。',
  ],
  'keeps-limits': [
    'It keeps the flags that limit it. Its other flags and its environment may differ.',
    '保留限制其权限的参数；其他参数和环境变量可能不同。',
  ],
  'launch-unknown': [
    "How it was started is not known, so it gets the host's defaults, except flags that permit more.",
    '无法得知它原来如何启动，将使用主机的默认设置（放宽权限的参数除外）。',
  ],
  'stricter-mode': [
    'Its rights cannot be known for sure, so it resumes in {mode} mode.',
    '无法确知其现有权限，因此以 {mode} 模式恢复。',
  ],
  'keeps-mode': [
    'It keeps its permission mode, last recorded as {mode}.',
    '保留其权限模式，最近记录为 {mode}。',
  ],
  'not-carried-over': ['Not carried over: {names}.', '无法保留：{names}。'],
  'loses-terminal': [
    'Background commands and anything unsent in its prompt are lost.',
    '后台命令和输入框中未发送的内容会丢失。',
  ],
  'loses-turn': ['The turn in progress is cut short.', '正在进行的这一轮会被中止。'],
  'loses-tool': [
    'The turn in progress is cut short, during {tool}',
    '正在进行的这一轮会被中止，当前工具：{tool}',
  ],

  'subject-interrupt': ['[{code}] Interrupt {label}:', '[{code}] 打断 {label}：'],
  'subject-exit': ['[{code}] Exit {label}:', '[{code}] 退出 {label}：'],
  'subject-takeover': ['[{code}] Takeover of {label}:', '[{code}] 接管 {label}：'],
  interrupted: ['Interrupted; it is idle now.', '已打断，现在空闲。'],
  'no-turn-yet': [
    'It has begun no turn. `press` answers the dialog that it shows.',
    '它还没有开始任何回合。可用 `按键` 处理当前的对话框。',
  ],
  'already-idle': [
    'The turn had already ended, so no key was pressed.',
    '这一轮已经结束，没有按任何键。',
  ],
  exited: ['The agent has ended.', 'agent 已结束。'],
  'started-stricter': [
    'Ready, in {mode} mode. It ended without recording its own, so it runs or edits nothing unasked. At the desk: `{attach}`',
    '已就绪。它退出时未记录权限模式，因此使用 {mode} 模式，且不会未经询问就执行命令或编辑。在本机可运行：`{attach}`',
  ],

  'interrupted-went-on': [
    'Interrupted; it has gone on to a message that was queued at its terminal.',
    '已打断；它已开始处理在终端里排队的消息。',
  ],
  'still-busy': [
    'The key was pressed, but the session is still working.',
    '已按下中断键，但会话仍在工作。',
  ],
  'still-running': [
    'The agent was asked to exit, but is still running.',
    '已要求 agent 退出，但它仍在运行。',
  ],
  'nothing-to-interrupt': [
    '{label} is idle, so there is nothing to interrupt.',
    '{label} 正空闲，无需打断。',
  ],
  'needs-force': [
    'The session is in the middle of a turn, which a takeover would cut short. Wait, or add `--force`.',
    '会话正在进行一轮工作，接管会将其中止。请等待，或加上 `--强制`。',
  ],
  'already-in-tmux': [
    'It already runs in tmux, so `send` works as it is.',
    '它已在 tmux 中运行，可以直接 `发送`。',
  ],
  'held-by-another': [
    'Another process has this session open, and two must never write one transcript. End one of them first.',
    '另一个进程也打开了该会话，不能有两个进程同时写入对话记录。请先结束其中一个。',
  ],
  'already-controlled': [
    'That session takes messages as it is. Just `send`.',
    '该会话可以直接接收消息，用 `发送` 即可。',
  ],
  'ends-for-good': [
    'It cannot be resumed from here. Its history stays readable.',
    '之后无法从这里恢复，但历史记录仍可查看。',
  ],
  'can-be-resumed': ['The session can be resumed later.', '之后仍可恢复该会话。'],

  'help-interrupt': [
    '`interrupt [SESSION]`: end its current turn',
    '`打断 [会话]`：中止当前这一轮',
  ],
  'help-takeover': [
    '`takeover [SESSION] [force]`: move it into tmux, or resume it there',
    '`接管 [会话] [强制]`：把会话移入 tmux，或在其中恢复',
  ],
  'help-exit': ['`exit [SESSION]`: end the agent', '`退出 [会话]`：结束该 agent'],
} as const;
