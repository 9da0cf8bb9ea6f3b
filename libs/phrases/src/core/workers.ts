export const WORKERS_PHRASES = {
  'needs-takeover': [
    '{label} cannot be typed into where it runs. Say `takeover {reference}` first.',
    '{label} 目前无法输入。请先发送 `接管 {reference}`。',
  ],
  'session-ended': [
    '{label} has ended. `takeover` resumes it.',
    '{label} 已结束。发送 `接管` 可恢复。',
  ],
  'not-in-tmux': [
    '{label} does not run in tmux, so no key can be pressed there. `takeover --force` ends its turn and moves it.',
    '{label} 不在 tmux 中运行，无法向它按键。`接管 强制` 会中止当前这一轮并将其移入 tmux。',
  ],
  'worker-changed': [
    'The session has ended, was cleared or has another process now.',
    '该会话已结束、已清空或已换了进程。',
  ],
  'pane-gone': ["The worker's tmux pane is gone.", '该会话的 tmux 窗格已不存在。'],
  'draft-in-the-way': [
    "Somebody's draft is in the way and could not be set aside.",
    '有人写了草稿，且无法暂存。',
  ],

  'key-unbound': [
    "The agent's key bindings leave no key for this that a terminal can send. Bind one.",
    '该 agent 的按键绑定中，这个操作没有终端能发送的按键。请绑定一个。',
  ],
  'not-taking-keys': ['The agent is suspended or not taking keys.', 'agent 已挂起或不接收按键。'],
  'turn-changed': [
    'Another turn has begun since this was proposed. Look again, and ask again.',
    '提议之后会话已进入新的一轮。请查看后重新发起。',
  ],
  'owned-by-a-program': [
    'An IDE, an SDK or a background job drives this session, and would lose it. Use that program, or `ask` it.',
    '该会话由 IDE、SDK 或后台任务驱动，外部操作会使其失去控制。请在那个程序中操作，或用 `问` 向它提问。',
  ],
  'off-screen': [
    'Its worker is showing another session. Open this one there, or wait for its turn to end.',
    '它的终端正显示另一个会话。请在那里打开此会话，或等待本轮结束。',
  ],
  'worker-unmatched': [
    'Its agent is running in that directory, and nothing says which session it holds. Restart the agent, after `agentmesh hooks install` on the host if `agentmesh doctor` asks for that.',
    '该目录中有 agent 在运行，但无法确定它属于哪个会话。请在主机上运行 `agentmesh hooks install`，然后重启 agent。',
  ],
  'worker-shared': [
    'Its process runs other sessions too, so it is not ended from here. `interrupt` stops the turn.',
    '它的进程还运行着其他会话，因此不能从这里结束。可用 `打断` 停止当前回合。',
  ],
  'several-in-one-terminal': [
    'Its terminal holds several sessions, and nothing says which one is on screen. Restart the agent with just this one.',
    '它的终端里有多个会话，无法确定屏幕上是哪一个。请重启 agent 并只打开这一个会话。',
  ],
} as const;
