export const LAUNCH_PHRASES = {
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
  'mode-may-tighten': [
    'If it ends without recording its mode, it resumes in {mode} mode, and runs or edits nothing unasked.',
    '若它退出时未记录权限模式，将以 {mode} 模式恢复，且不会未经询问就执行命令或编辑。',
  ],
  'host-adds-flags': ['The host adds: {flags}', '主机会附加：{flags}'],
  'alias-flags-dropped': [
    "Left out of the host's shell alias: {flags}",
    '主机 shell 别名中的这些参数不会使用：{flags}',
  ],
  'alias-unused': [
    "The host's shell has an alias or function `{command}`, which is not used.",
    '不会使用主机 shell 中名为 `{command}` 的别名或函数。',
  ],

  started: ['Ready. At the desk: `{attach}`', '已就绪。在本机可运行：`{attach}`'],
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
  'acp-version': [
    'The agent speaks version {theirs} of ACP, and agentmesh version {ours}. Upgrade the older of the two on that host.',
    '该 agent 使用 ACP 版本 {theirs}，而 agentmesh 使用版本 {ours}。请在该主机上升级较旧的一方。',
  ],
  'acp-sign-in': [
    'The agent is not signed in ({cause}). Run it once on its host and sign in there.',
    '该 agent 尚未登录（{cause}）。请在其主机上手动运行一次并登录。',
  ],
  'acp-choose-sign-in': [
    'The agent is not signed in ({cause}). Run it once on its host and sign in there, or set `host.acp.NAME.auth_method` there to one of: {methods}.',
    '该 agent 尚未登录（{cause}）。请在其主机上手动运行一次并登录，或在该主机把 `host.acp.NAME.auth_method` 设为以下之一：{methods}。',
  ],
  'agent-unknown': [
    'There is no agent {agent}. Choose from: {known}.',
    '没有名为 {agent} 的 agent。可选：{known}。',
  ],
  'cannot-launch': [
    'agentmesh cannot start {agent}. Start it by hand in tmux.',
    'agentmesh 无法启动 {agent}。请在 tmux 中手动启动。',
  ],
  'hook-missing': [
    'A worker of {agent} could not be matched to its session. Run `agentmesh hooks install` on the host first.',
    '目前无法把 {agent} 的进程对应到会话。请先在主机上运行 `agentmesh hooks install`。',
  ],
  'nothing-to-resume': [
    'Nothing has been said in that session, so there is nothing to resume. Start another with `run`.',
    '该会话还没有任何对话，无法恢复。请用 `运行` 新建一个。',
  ],
  archived: [
    'That session is archived. To resume it, first run `{command}` on its host.',
    '该会话已归档。如需恢复，请先在其主机上运行 `{command}`。',
  ],
  'cannot-resume': [
    'That session has ended, and its agent cannot be resumed from here. Start another with `run`.',
    '该会话已结束，且无法从这里恢复。请用 `运行` 新建一个。',
  ],
  'command-missing': [
    'The host has no {command} on its PATH. Install it there.',
    '主机的 PATH 中没有 {command}。请先安装。',
  ],
  'program-broken': [
    'The agent no longer starts there, so its worker was left running. Mend or install it on the host. It said: {output}',
    '该 agent 在那里已无法启动，因此没有结束现有进程。请在主机上修复或重新安装。它的输出：{output}',
  ],
  'tmux-failed': [
    'tmux could not open a pane on the host, so nothing was changed. See `agentmesh doctor` there. It said: {output}',
    'tmux 无法在主机上打开窗格，因此未做任何改动。请在主机上运行 `agentmesh doctor`。它的输出：{output}',
  ],
  'login-shell-failed': [
    "The host's login shell, {shell}, did not finish starting within 10 s. Check its profile.",
    '主机的登录 shell（{shell}）未能在 10 秒内完成启动。请检查其配置文件。',
  ],
} as const;
