/** Search, changes, usage, the digest, and what agents propose through MCP. */
export const KNOWLEDGE = {
  'gap-offline': ['{host} is offline, and is not included.', '{host} 已离线，未包含在内。'],
  'gap-failed': ['{host} is not included: {cause}', '{host} 未包含在内：{cause}'],
  'gap-unreadable': [
    '{host} cannot read some transcripts ({count}), which are not included. Its log says why.',
    '{host} 有 {count} 份对话记录无法读取，未包含在内。原因见其日志。',
  ],
  'gap-indexing': [
    '{host} is still indexing (transcripts left: {count}), so this may be incomplete.',
    '{host} 仍在建立索引（还剩 {count} 份对话记录），结果可能不完整。',
  ],

  'search-empty': [
    'Give the words to look for, as in `search retry logic`.',
    '请给出要找的词，例如 `搜索 重试逻辑`。',
  ],
  'search-too-long': [
    'A search takes at most {limit} characters. Use fewer words.',
    '搜索内容最多 {limit} 个字符。请减少一些词。',
  ],
  'search-none': ['No message has all of those words.', '没有消息同时包含这些词。'],
  'search-more': ['`more` shows further hits.', '发送 `更多` 查看后面的结果。'],
  'hit-prompt': ['prompt', '提示'],
  'hit-reply': ['reply', '回复'],
  'hit-edit': ['edited', '编辑了文件'],
  'hit-age': ['{age} ago', '{age}前'],
  'hit-matches': ['{count} matches', '{count} 处匹配'],
  'hit-read': ['`read {handle} message {id}`', '`查看 {handle} 消息 {id}`'],

  'not-a-repository': [
    '{path} is not in a git working tree, so there is nothing to compare it with.',
    '{path} 不在 git 工作区中，无法比较改动。',
  ],
  'repository-is-home': [
    'That working tree is the whole home directory, with its keys, and is never shown. Give the project a repository of its own.',
    '该工作区是整个主目录，其中含有密钥，因此不会显示。请为项目单独建立仓库。',
  ],
  'git-failed': ['git could not read that repository: {cause}', 'git 无法读取该仓库：{cause}'],
  'git-overran': [
    'That working tree has too much to compare: git took over 20 s or printed over 32 MB. Add generated files to .gitignore.',
    '该工作区要比较的内容太多：git 用时超过 20 秒或输出超过 32 MB。请把生成的文件加入 .gitignore。',
  ],
  'file-unchanged': ['{path} is not among the changed files.', '{path} 不在改动的文件中。'],
  'changes-on': ['on {branch}', '分支 {branch}'],
  'changes-detached': ['detached at {commit}', '游离于 {commit}'],
  'changes-none': ['No uncommitted changes.', '没有未提交的改动。'],
  'changes-total': [
    'Files changed: {count} (+{added} −{removed})',
    '改动的文件：{count} 个（+{added} −{removed}）',
  ],
  'and-more': ['… and {count} more.', '……另有 {count} 项。'],
  'changes-where': [
    'The diff is in the console, or `agentmesh changes {handle} --diff`.',
    '差异请在控制台查看，或运行 `agentmesh changes {handle} --diff`。',
  ],
  'file-added': ['added', '新增'],
  'file-modified': ['modified', '修改'],
  'file-deleted': ['deleted', '删除'],
  'file-renamed': ['renamed', '重命名'],
  'file-untracked': ['untracked', '未跟踪'],
  'file-binary': ['binary', '二进制'],
  'file-large': ['too large to show', '太大，不显示'],
  'file-repository': ['another repository', '另一个仓库'],

  'usage-since': ['Usage since {day}', '{day} 以来的用量'],
  'usage-ever': ['Usage, all time', '全部用量'],
  'usage-none': ['No tokens were used in that time.', '这段时间没有用量。'],
  'usage-tokens': [
    'Tokens: {input} input, {output} output, {cacheRead} cache read, {cacheWrite} cache write',
    'Token：输入 {input}，输出 {output}，缓存读取 {cacheRead}，缓存写入 {cacheWrite}',
  ],
  'usage-cost': [
    'Estimated cost: {cost} (list prices of {date})',
    '估算费用：{cost}（按 {date} 的标价）',
  ],
  'usage-unpriced': [
    'No price is known for {models}. `usage.prices` can give one.',
    '没有 {models} 的价格。可在 `usage.prices` 中设置。',
  ],
  'usage-contexts': ['Context of live sessions:', '在线会话的上下文：'],
  'usage-consults': ['consults by {name}', '{name} 的询问'],

  'cost-unknown': ['unknown', '未知'],
  'cost-partial': ['{cost} + unknown', '{cost} + 未知'],
  'by-day': ['By day', '按天'],
  'by-host': ['By host', '按主机'],
  'by-project': ['By project', '按项目'],
  'by-agent': ['By agent', '按 agent'],
  'by-model': ['By model', '按模型'],
  'by-person': ['By person', '按人员'],
  'by-session': ['By session', '按会话'],

  'digest-heading': ['In the last {time}:', '最近 {time}：'],
  'digest-quiet': [
    'Nothing has happened in the last {time}, and nothing waits.',
    '最近 {time}没有新动态，也没有等你处理的事。',
  ],
  'digest-waiting': ['Waiting', '等待中'],
  'digest-failed': ['Failed', '失败'],
  'digest-finished': ['Finished', '已完成'],
  'digest-working': ['Still working', '仍在工作'],
  'digest-cut-off': ['ended in mid-turn', '在一轮中途结束'],

  'export-where': [
    'A transcript is too long for a chat. Run `agentmesh export {handle}`, or export it from the console.',
    '对话记录太长，不适合在聊天中发送。请运行 `agentmesh export {handle}`，或在控制台导出。',
  ],

  'agent-proposes': [
    'One of your agents has made proposal {code}.',
    '你的一个 agent 提出了提议 {code}。',
  ],
  'agent-proposal-how': ['`pending` shows all of it, to confirm.', '发送 `待办` 查看全文并确认。'],
  'too-many-proposals': [
    '{limit} proposals already await this person. Wait until they have answered some.',
    '已有 {limit} 个提议等待此人确认。请等其处理后再试。',
  ],
} as const;
