export const RELAY_PHRASES = {
  'push-refused': ['cc-connect did not send it: {cause}', 'cc-connect 未能发送：{cause}'],
  'cc-connect-missing': [
    '{command} is not on the PATH. Install it with `npm install -g cc-connect`, or from github.com/chenhg5/cc-connect/releases.',
    'PATH 中没有 {command}。请用 `npm install -g cc-connect` 安装，或从 github.com/chenhg5/cc-connect/releases 下载。',
  ],
  'no-platforms': [
    'No IM is set up. Add one with `agentmesh im add dingtalk|feishu|telegram|…`.',
    '还没有配置 IM。请用 `agentmesh im add dingtalk|feishu|telegram|…` 添加。',
  ],
  'relay-running': [
    'An IM relay is already running from {home}. Stop it first.',
    '{home} 下已有 IM 中继在运行。请先停止它。',
  ],
} as const;
