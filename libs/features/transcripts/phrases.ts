export const TRANSCRIPTS_PHRASES = {
  'message-from': ['From {label}:', '来自 {label}：'],
  'text-continues': [
    '… {count} more characters: say `more`.',
    '……还有 {count} 个字符：发送 `更多`。',
  ],
  'earlier-messages': ['Say `more` for earlier ones.', '发送 `更多` 看更早的消息。'],
  'role-user': ['Prompt to {label}:', '发给 {label} 的提示：'],
  'role-assistant': ['From {label}:', '来自 {label}：'],
  'role-tool': ['Tool in {label}:', '{label} 的工具：'],
  'role-system': ['Note in {label}:', '{label} 的系统消息：'],
  'export-where': [
    'A transcript is too long for a chat. Run `agentmesh export {handle}`, or export it from the console.',
    '对话记录太长，不适合在聊天中发送。请运行 `agentmesh export {handle}`，或在控制台导出。',
  ],
  'transcript-stuck': [
    'Newer messages cannot be read, and are being asked for again.',
    '暂时无法读取更新的消息，正在重试。',
  ],

  'help-read': [
    '`read [SESSION] [last N]`: its latest reply, or its last N messages',
    '`查看 [会话] [最近 N]`：最新回复，或最近 N 条消息',
  ],
} as const;
