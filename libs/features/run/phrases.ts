export const RUN_PHRASES = {
  'propose-run': [
    "Start a new {agent} session on {owner}'s {host}, in {cwd}?",
    '在 {owner} 的 {host} 上的 {cwd} 新建一个 {agent} 会话？',
  ],
  'with-name': ['Name: {name}.', '名字：{name}。'],
  'with-model': ['Model: {model}.', '模型：{model}。'],
  'host-may-add-flags': [
    "Any default flags in the host's settings will apply.",
    '主机设置中的默认参数（如有）会生效。',
  ],
  'subject-run': ['[{code}] New session {label}:', '[{code}] 新会话 {label}：'],
  'cannot-choose-model': [
    "{agent}'s model is set on its host, in the agent's own settings or arguments.",
    '{agent} 的模型需在其主机上通过 agent 自己的设置或参数指定。',
  ],
  'started-headless': [
    'Ready. It has no terminal, and ends when its host-agent stops.',
    '已就绪。它没有终端，主机代理停止时会随之结束。',
  ],
  'with-worktree': [
    'It works in a new worktree, on the new branch {worktree}.',
    '它将在新的 worktree 中、新分支 {worktree} 上工作。',
  ],
  'branch-invalid': [
    '"{name}" cannot be a branch. Use letters, digits, dots and dashes, with slashes between parts.',
    '“{name}”不能作为分支名。请使用字母、数字、点和连字符，各段之间用斜杠分隔。',
    400,
  ],
  'from-preset': ["This is {author}'s preset {name}.", '这是 {author} 的预设 {name}。'],
  'chose-host': [
    '{host} is the least busy host that can run it. Sessions working there: {count}.',
    '{host} 是能运行它的主机中最空闲的，工作中的会话：{count} 个。',
  ],
  'no-host-fits': [
    'No host that you can use is online with the workspace {workspace}. Name a host, or run `agentmesh workspaces add` on one.',
    '你可用的在线主机中没有一台有工作区 {workspace}。请指定主机，或在某台主机上运行 `agentmesh workspaces add`。',
  ],
  'check-needs-prompt': [
    'A check runs when a turn ends, so give a prompt too.',
    '检查在一轮结束后运行，因此还需要给出提示。',
    400,
  ],

  'help-run': [
    '`run [HOST] [DIR|PRESET|here] [--name|agent|model|worktree|check X] [PROMPT]`: start a new session',
    '`运行 [主机] [目录|预设|这里] [--name|agent|model|worktree|check 值] [提示]`：新建会话',
  ],
} as const;
