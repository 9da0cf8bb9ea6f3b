/** Interrupting, ending, taking over and starting sessions. */
export const CONTROL = {
  'propose-interrupt': [
    "Interrupt {label} on {owner}'s {host}?",
    '打断 {owner} 的 {host} 上的 {label}？',
  ],
  'propose-exit': [
    "End the agent of {label} on {owner}'s {host}?",
    '结束 {owner} 的 {host} 上 {label} 的 agent？',
  ],
  'propose-takeover': [
    "Stop {label} in its terminal on {owner}'s {host}, and resume it in tmux?",
    '在 {owner} 的 {host} 上停止终端中的 {label}，并在 tmux 中恢复？',
  ],
  'propose-resume': [
    "Resume {label} in tmux on {owner}'s {host}?",
    '在 {owner} 的 {host} 上用 tmux 恢复 {label}？',
  ],
  'propose-run': [
    "Start a new {agent} session on {owner}'s {host}, in {cwd}?",
    '在 {owner} 的 {host} 上的 {cwd} 新建一个 {agent} 会话？',
  ],
  'propose-lease': [
    "Type directly into {label} on {owner}'s {host}?",
    '直接向 {owner} 的 {host} 上的 {label} 键入？',
  ],
  'lease-terms': [
    'For {minutes} minutes your keys go to its pane with no further confirmation, dialogs and shell mode included.',
    '{minutes} 分钟内，你的按键将直接进入其窗格，不再确认，对话框和 shell 模式也不例外。',
  ],
  'subject-lease': ['[{code}] Keyboard of {label}:', '[{code}] {label} 的键盘：'],
  leased: ['It is yours for {minutes} minutes.', '你可以使用 {minutes} 分钟。'],
  'lease-taken': [
    '{holder} has its keyboard, for up to {minutes} more minutes. Ask them to give it back, or use `send`.',
    '{holder} 正在使用它的键盘，最多还有 {minutes} 分钟。请让对方交还，或改用 `发送`。',
  ],
  'lease-over': [
    'The lease on the keyboard has ended. Ask for another to go on typing.',
    '键盘租用已结束。如需继续输入，请重新申请。',
  ],
  'propose-then-send': ['Then send it this:', '然后向它发送：'],
  'same-text': ['(the same text)', '（内容同上）'],
  'with-name': ['Name: {name}.', '名字：{name}。'],
  'with-model': ['Model: {model}.', '模型：{model}。'],
  'host-adds-flags': ["The host's settings add: {flags}", '主机设置会附加：{flags}'],
  'host-may-add-flags': [
    "Any default flags in the host's settings will apply.",
    '主机设置中的默认参数（如有）会生效。',
  ],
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
  'asks-first': [
    'It will ask before every command, edit and fetch, even those that its settings allow. To lift that, resume it at the desk.',
    '每次执行命令、编辑或联网前都会先询问，即使其设置已允许。如需解除，请在本机恢复。',
  ],
  'cannot-act': [
    'It will not be able to run commands, edit or fetch. To lift that, resume it at the desk.',
    '它将无法执行命令、编辑或联网。如需解除，请在本机恢复。',
  ],
  'only-reads': [
    'In case its flags forbade more, it gets only the tools that read. For the rest, resume it at the desk.',
    '原参数可能限制过工具，因此只提供只读工具。如需其他工具，请在本机恢复。',
  ],
  'stricter-mode': [
    'Its rights cannot be known for sure, so it resumes in {mode} mode.',
    '无法确知其现有权限，因此以 {mode} 模式恢复。',
  ],
  'mode-may-tighten': [
    'If it ends without recording its mode, it resumes in {mode} mode, and runs or edits nothing unasked.',
    '若它退出时未记录权限模式，将以 {mode} 模式恢复，且不会未经询问就执行命令或编辑。',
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
  'subject-run': ['[{code}] New session {label}:', '[{code}] 新会话 {label}：'],
  interrupted: ['Interrupted; it is idle now.', '已打断，现在空闲。'],
  'already-idle': [
    'The turn had already ended, so no key was pressed.',
    '这一轮已经结束，没有按任何键。',
  ],
  exited: ['The agent has ended.', 'agent 已结束。'],
  started: ['Ready. At the desk: `{attach}`', '已就绪。在本机可运行：`{attach}`'],
  'started-stricter': [
    'Ready, in {mode} mode. It ended without recording its own, so it runs or edits nothing unasked. At the desk: `{attach}`',
    '已就绪。它退出时未记录权限模式，因此使用 {mode} 模式，且不会未经询问就执行命令或编辑。在本机可运行：`{attach}`',
  ],
  'started-asking': [
    'Started, and it asks whether to trust the folder: see `requests`. At the desk: `{attach}`',
    '已启动，正在询问是否信任该目录：发送 `请求` 查看。在本机可运行：`{attach}`',
  ],
  'started-not-ready': [
    'Started, but it has not reached its prompt: see `screen`. At the desk: `{attach}`',
    '已启动，但还没有出现输入框：发送 `屏幕` 查看。在本机可运行：`{attach}`',
  ],

  'start-failed': [
    'The agent exited as it started. Its last words: {output}',
    'agent 启动后立即退出。最后的输出：{output}',
  ],
  'still-busy': [
    'The key was pressed once, but the session is still working.',
    '已按下中断键，但会话仍在工作。',
  ],
  'still-running': [
    'The agent was asked to exit, but is still running.',
    '已要求 agent 退出，但它仍在运行。',
  ],
  'not-taking-keys': ['The agent is suspended or not taking keys.', 'agent 已挂起或不接收按键。'],
  'turn-changed': [
    'Another turn has begun since this was proposed. Look again, and ask again.',
    '提议之后会话已进入新的一轮。请查看后重新发起。',
  ],
  'not-started-in-time': ['It could not be started within 30 seconds.', '未能在 30 秒内开始执行。'],
  'earlier-step-failed': ['The step before it was not done.', '它之前的步骤没有完成。'],
  'nothing-to-interrupt': [
    '{handle} is idle, so there is nothing to interrupt.',
    '{handle} 正空闲，无需打断。',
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
  'owned-by-a-program': [
    'An IDE, an SDK or a background job drives this session, and would lose it. Use that program, or `ask` it.',
    '该会话由 IDE、SDK 或后台任务驱动，外部操作会使其失去控制。请在那个程序中操作，或用 `问` 向它提问。',
  ],
  'host-away': [
    '{host} is offline, and this cannot wait for it. Try again when it is back.',
    '{host} 已离线，此操作不能等待。请在其恢复后重试。',
  ],
  'host-needed': [
    'Say on which host, as in `run HOST DIR`. You can reach: {hosts}.',
    '请指定主机，如 `运行 主机 目录`。可用主机：{hosts}。',
  ],
  'agent-unknown': [
    'There is no agent {agent}. Choose from: {known}.',
    '没有名为 {agent} 的 agent。可选：{known}。',
  ],
  'cannot-launch': [
    'agentmesh cannot start {agent}. Start it by hand in tmux.',
    'agentmesh 无法启动 {agent}。请在 tmux 中手动启动。',
  ],
  'off-screen': [
    'Its worker is showing another session. Open this one there, or wait for its turn to end.',
    '它的终端正显示另一个会话。请在那里打开此会话，或等待本轮结束。',
  ],
  'already-controlled': [
    'That session takes messages as it is. Just `send`.',
    '该会话可以直接接收消息，用 `发送` 即可。',
  ],
  'worker-unmatched': [
    'Its agent is running in that directory, and nothing says which session it holds. Restart the agent, after `agentmesh hooks install` on the host if `agentmesh doctor` asks for that.',
    '该目录中有 agent 在运行，但无法确定它属于哪个会话。请在主机上运行 `agentmesh hooks install`，然后重启 agent。',
  ],
  'hook-missing': [
    'A worker of {agent} could not be matched to its session. Run `agentmesh hooks install` on the host first.',
    '目前无法把 {agent} 的进程对应到会话。请先在主机上运行 `agentmesh hooks install`。',
  ],
  'worker-shared': [
    'Its process runs other sessions too, so it is not ended from here. `interrupt` stops the turn.',
    '它的进程还运行着其他会话，因此不能从这里结束。可用 `打断` 停止当前回合。',
  ],
  'several-in-one-terminal': [
    'Its terminal holds several sessions, and nothing says which one is on screen. Restart the agent with just this one.',
    '它的终端里有多个会话，无法确定屏幕上是哪一个。请重启 agent 并只打开这一个会话。',
  ],
  'nothing-to-resume': [
    'Nothing has been said in that session, so there is nothing to resume. Start another with `run`.',
    '该会话还没有任何对话，无法恢复。请用 `运行` 新建一个。',
  ],
  'cannot-resume': [
    'That session has ended, and its agent cannot be resumed from here. Start another with `run`.',
    '该会话已结束，且无法从这里恢复。请用 `运行` 新建一个。',
  ],
  'cannot-choose-model': [
    "{agent}'s model is set on its host, in the agent's own settings or arguments.",
    '{agent} 的模型需在其主机上通过 agent 自己的设置或参数指定。',
  ],
  'started-headless': [
    'Ready. It has no terminal, and ends when its host-agent stops.',
    '已就绪。它没有终端，主机代理停止时会随之结束。',
  ],
  'ends-for-good': [
    'It cannot be resumed from here. Its history stays readable.',
    '之后无法从这里恢复，但历史记录仍可查看。',
  ],
  'can-be-resumed': ['The session can be resumed later.', '之后仍可恢复该会话。'],
  'command-missing': [
    'The host has no {command} on its PATH. Install it there.',
    '主机的 PATH 中没有 {command}。请先安装。',
  ],
  'login-shell-failed': [
    "The host's login shell, {shell}, did not finish starting within 10 s. Check its profile.",
    '主机的登录 shell（{shell}）未能在 10 秒内完成启动。请检查其配置文件。',
  ],
  'directory-missing': ['{path} is not a directory on the host.', '主机上没有目录 {path}。'],
  'directory-not-allowed': [
    'The host does not allow new sessions in {path}. Its owner can run `agentmesh workspaces add NAME DIR` there.',
    '主机不允许在 {path} 新建会话。其所有者可在本机运行 `agentmesh workspaces add NAME DIR`。',
  ],
  'directory-unknown': [
    'Name a directory on {host}: a path, or one of {names}.',
    '请指定 {host} 上的目录：可以是路径，或 {names} 之一。',
  ],
  'no-directories': [
    '{host} has no workspaces or sessions yet. Run `agentmesh workspaces add NAME DIR` there.',
    '{host} 上还没有工作区或会话。请在该机器上运行 `agentmesh workspaces add NAME DIR`。',
  ],
  'directory-ambiguous': [
    '"{name}" fits several directories: {paths}. Give the path.',
    '“{name}”对应多个目录：{paths}。请给出路径。',
  ],
  'no-screen': [
    'That session has no pane to show. `read` gives its transcript, and `takeover` moves one from a plain terminal into tmux.',
    '该会话没有可显示的窗格。`查看` 可读取对话记录，`接管` 可把普通终端里的会话移入 tmux。',
  ],
} as const;
