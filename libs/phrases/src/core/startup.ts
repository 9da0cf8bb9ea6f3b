export const STARTUP_PHRASES = {
  'tls-unusable': [
    'The certificate cannot be used ({cause}). Point hub.tls_cert and hub.tls_key at a matching pair of PEM files.',
    '证书无法使用（{cause}）。请让 hub.tls_cert 和 hub.tls_key 指向一对匹配的 PEM 文件。',
  ],
  'port-taken': [
    'Port {port} is already in use. Stop what is using it, or choose another with --port.',
    '端口 {port} 已被占用。请停止占用它的程序，或用 --port 换一个。',
  ],
  'cannot-listen': [
    'Cannot listen on {address} ({cause}). Check hub.listen and hub.port.',
    '无法监听 {address}（{cause}）。请检查 hub.listen 和 hub.port。',
  ],
  'hub-running': [
    'A hub is already running from {home}. Stop it first, or set another AGENTMESH_HOME.',
    '{home} 下已有中枢在运行。请先停止它，或换一个 AGENTMESH_HOME。',
  ],
  'host-agent-running': [
    'A host-agent is already running from {home}. Stop it first, or set another AGENTMESH_HOME.',
    '{home} 下已有 host-agent 在运行。请先停止它，或换一个 AGENTMESH_HOME。',
  ],
} as const;
