export const EXTENSIONS_PHRASES = {
  'propose-enable': [
    "Enable {label} on {owner}'s {host}?",
    '在 {owner} 的 {host} 上启用 {label}？',
  ],
  'propose-disable': [
    "Disable {label} on {owner}'s {host}?",
    '在 {owner} 的 {host} 上停用 {label}？',
  ],
  'propose-remove': [
    "Remove {label} from {owner}'s {host}?",
    '从 {owner} 的 {host} 上移除 {label}？',
  ],
  'propose-restore': [
    "Restore {label} on {owner}'s {host}?",
    '在 {owner} 的 {host} 上恢复 {label}？',
  ],
  'propose-copy': [
    "Install {label} on {owner}'s {host}, as a copy from {from}?",
    '从 {from} 复制，在 {owner} 的 {host} 上安装 {label}？',
  ],
  'subject-extension': ['[{code}] {label} on {host}:', '[{code}] {host} 上的 {label}：'],
  'extension-changed': ['Done. New sessions have the change.', '已完成，对新会话生效。'],

  'extension-set-aside': [
    'The agent has no switch for it, so it is kept on the host until it is enabled.',
    '该 agent 没有对应的开关，因此它会保存在主机上，直到再次启用。',
  ],
  'extension-kept': [
    'A copy stays on the host, and can be restored.',
    '主机上会保留一份副本，可以恢复。',
  ],
  'extension-replaces': [
    'It replaces what has that name now, which can be restored.',
    '它会替换现有的同名项，后者可以恢复。',
  ],
  'extension-also-from': [
    'The agent still reads one of that name from the files of {owner}.',
    '该 agent 仍会从 {owner} 的文件中读到同名项。',
  ],
  'extension-needs': [
    "It needs these in the agent's environment there, as their values are not copied: {names}.",
    '这些变量的值不会被复制，需要在该主机的 agent 环境中设置：{names}。',
  ],
  'extension-withheld': [
    "Each ARGUMENT stands for one that may be a secret, and stays at the source. If it is none, the source's owner can add `--keep ARGUMENT` to `agentmesh extensions copy`.",
    '每个 ARGUMENT 代表一个可能是机密的参数，它留在来源主机上。如果不是机密，来源主机的所有者可以给 `agentmesh extensions copy` 加上 `--keep 参数`。',
  ],
  'extension-paths-missing': [
    'It names files that are not on that host, and are not copied: {paths}.',
    '它引用了该主机上没有的文件，这些文件不会被复制：{paths}。',
  ],
  'extension-agent-unused': [
    '{agent} has not run on that host yet.',
    '{agent} 还没有在该主机上运行过。',
  ],
  'extension-hook-input': [
    'The command is copied as it is. What it reads and prints may differ between agents.',
    '命令按原样复制。不同 agent 给它的输入和期望的输出可能不同。',
  ],
  'extension-hook-review': [
    'The agent runs a hook that is new, or has moved up its list, only after a review at its terminal.',
    '新增的或在列表中位置变化的 hook，要先在该 agent 的终端里审核才会运行。',
  ],
  'skill-left-out': [
    'Left out, as secrets or caches: {names}.',
    '因属于机密或缓存而未复制：{names}。',
  ],

  'extensions-unmanaged': [
    'That host does not let its extensions be changed. Its owner can run `agentmesh config set host.manage_extensions true` there.',
    '该主机不允许修改扩展。其所有者可以在本机运行 `agentmesh config set host.manage_extensions true`。',
    403,
  ],
  'extensions-not-yours': [
    'Only an admin or {owner}, who owns {host}, may change its extensions.',
    '只有管理员或 {host} 的所有者 {owner} 可以修改它的扩展。',
    403,
  ],
  'extension-unknown': [
    '{agent} has no {kind} named {name} there. `agentmesh extensions list` shows what it has.',
    '那里的 {agent} 没有名为 {name} 的 {kind}。`agentmesh extensions list` 会列出现有的。',
    404,
  ],
  'extension-none-removed': [
    'No {kind} named {name} was removed from {agent} there. See `agentmesh extensions list --removed`.',
    '那里的 {agent} 没有移除过名为 {name} 的 {kind}。见 `agentmesh extensions list --removed`。',
    404,
  ],
  'extension-perhaps-unread': [
    'No {kind} named {name} was found. {cause}',
    '没有找到名为 {name} 的 {kind}。{cause}',
  ],
  'extension-which-project': [
    'Name one project with --project: {projects}.',
    '请用 --project 指定一个项目：{projects}。',
  ],
  'extension-project-unknown': [
    'That host has no workspace or session in {project}. Its owner can add it with `agentmesh workspaces add`.',
    '该主机在 {project} 没有工作区或会话。其所有者可以用 `agentmesh workspaces add` 添加。',
  ],
  'extension-already-enabled': ['It is already enabled.', '它已经是启用状态。'],
  'extension-already-disabled': ['It is already disabled.', '它已经是停用状态。'],
  'extension-already-there': ['The same one is already there.', '那里已经有相同的一份。'],
  'extension-there-but-withheld': [
    "One is already there that differs at most in arguments that may be secrets, and those are not copied. If they are none, the source's owner can name them with `--keep` in `agentmesh extensions copy`.",
    '那里已经有一份，至多只在可能是机密的参数上不同，而这些参数不会被复制。如果它们不是机密，来源主机的所有者可以在 `agentmesh extensions copy` 中用 `--keep` 指明。',
  ],
  'extension-fixed': [
    "Settings files are only listed, and agentmesh's own hook is changed with `agentmesh hooks` on the host.",
    '设置文件只能查看；agentmesh 自己的 hook 请在主机上用 `agentmesh hooks` 修改。',
  ],
  'extension-borrowed': [
    'It is among the files of {owner}, which other agents read too. Name {owner} as the agent to change it for all.',
    '它属于 {owner} 的文件，其他 agent 也会读取。要对所有 agent 生效，请把 agent 写成 {owner}。',
  ],
  'extension-all-off': [
    '{setting} in {path} turns off all of its kind. Change that on the host.',
    '{path} 中的 {setting} 关闭了这一整类。请在主机上修改。',
  ],
  'extension-excluded': [
    'That would write where `host.exclude` keeps agentmesh out.',
    '这会写入 `host.exclude` 排除的目录。',
  ],
  'extension-in-the-way': [
    'Something else is at {path}. Move it away on the host first.',
    '{path} 已被其他内容占用。请先在主机上移走。',
  ],
  'extension-file-changed': [
    '{path} has changed since the proposal, so nothing was written. Propose it again.',
    '{path} 在提议之后有变动，因此没有写入。请重新提议。',
  ],
  'extension-unwritable': [
    '{path} cannot be written ({cause}). Fix that on the host.',
    '无法写入 {path}（{cause}）。请在主机上处理。',
  ],
  'extension-unreadable': ['{path} cannot be read ({cause}).', '无法读取 {path}（{cause}）。'],
  'extension-file-too-large': [
    '{path} is over {mb} MB, so it was not read.',
    '{path} 超过 {mb} MB，未读取。',
  ],

  'extension-refused-by': ['{target}: {cause}', '{target}：{cause}'],
  'extension-targets': [
    'Give from 1 to {most} targets other than the source, each as HOST, HOST:AGENT or HOST:AGENT:PROJECT.',
    '请给出 1 到 {most} 个不同于来源的目标，写作 主机、主机:agent 或 主机:agent:项目。',
  ],
  'extension-not-portable': [
    'Only a skill, an MCP server or a hook that runs a command can be copied.',
    '只能复制 skill、MCP 服务器和运行命令的 hook。',
  ],
  'extension-hook-withheld': [
    "Nothing is copied, since each ••• in this hook may be a secret: {command}. Move a secret to a variable. The host's owner can name any other argument, or the whole command, with `--keep` in `agentmesh extensions copy`.",
    '没有复制，因为这个 hook 中的每个 ••• 都可能是机密：{command}。请把机密移到变量中。其他参数或整条命令，可由主机的所有者在 `agentmesh extensions copy` 中用 `--keep` 指明。',
  ],
  'extension-keep-not-yours': [
    'Only an admin or {owner}, who owns {host}, may say which of its arguments are no secret.',
    '只有管理员或 {host} 的所有者 {owner} 可以指明它的哪些参数不是机密。',
  ],
  'extension-not-in-place': [
    'It has been set aside. Enable it first, and then copy it.',
    '它已被移走。请先启用，再复制。',
  ],
  'extension-no-kind': ['{agent} has no place for a {kind}.', '{agent} 不支持 {kind}。'],
  'extension-no-event': [
    'That agent has no event like {event}.',
    '该 agent 没有与 {event} 对应的事件。',
  ],
  'extension-no-matcher': [
    'That agent has nothing that the matcher {matcher} would match.',
    '该 agent 没有与匹配条件 {matcher} 对应的工具或时机。',
  ],
  'extension-no-field': [
    'That agent has no equivalent of {fields}.',
    '该 agent 没有与 {fields} 对应的设置。',
  ],
  'extension-no-name': [
    'That agent needs a name of letters, digits, - and _, which {name} is not.',
    '该 agent 要求名字只含字母、数字、- 和 _，{name} 不符合。',
  ],
  'extension-no-transport': [
    'That agent cannot reach a server over {transport}.',
    '该 agent 不能通过 {transport} 连接服务器。',
  ],
  'extension-no-variable': [
    "That agent cannot fill in {variable} where this server needs it, and its value is not copied. If it is an ARGUMENT that is no secret, the source's owner can name it with `--keep`.",
    '该 agent 无法在此服务器需要的位置代入 {variable}，而它的值不会被复制。如果它是并非机密的 ARGUMENT，来源主机的所有者可以用 `--keep` 指明。',
  ],
  'extension-no-project-variable': [
    "The hook uses the project's directory, for which that agent sets no variable.",
    '这个 hook 用到了项目目录，而该 agent 没有对应的变量。',
  ],
  'skill-undescribed': [
    'That agent needs a name and a description at the top of SKILL.md. Add them at the source.',
    '该 agent 要求 SKILL.md 开头有 name 和 description。请在来源处补上。',
  ],
  'skill-leads-out': [
    "{path} leads out of the skill's folder, or clashes with another of its files, so nothing is copied.",
    '{path} 指向 skill 目录之外，或与其中的其他文件冲突，因此没有复制。',
  ],
  'skill-holds-secret': [
    'Line {line} of {path} seems to hold a secret, so nothing is copied. Move it to a variable or a .env file.',
    '{path} 的第 {line} 行似乎含有机密，因此没有复制。请把它移到变量或 .env 文件中。',
  ],
  'skill-too-large': [
    'A skill can be copied with up to {files} files and {kb} KB, since all of it must be shown.',
    '可复制的 skill 最多 {files} 个文件、{kb} KB，因为全部内容都要展示。',
  ],

  'extensions-none': ['No extensions match.', '没有符合条件的扩展。'],
  'extensions-heading': [
    'Extensions: {count}. Not the same everywhere: {uneven}.',
    '扩展共 {count} 个，其中 {uneven} 个并非处处一致。',
  ],
  'extensions-more': ['Say `more` for the other {count}.', '发送“更多”查看其余 {count} 个。'],
  'standing-enabled': ['on: {places}', '已启用：{places}'],
  'standing-different': ['different: {places}', '内容不同：{places}'],
  'standing-disabled': ['disabled: {places}', '已停用：{places}'],
  'standing-missing': ['missing: {places}', '缺少：{places}'],

  'help-extensions': [
    '`extensions [HOST|KIND|NAME]`: skills, MCP, hooks; what differs',
    '`扩展 [主机|类型|名字]`：技能、MCP、钩子，以及哪里不一致',
  ],
} as const;
