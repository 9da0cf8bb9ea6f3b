/** Starting, settings, and reaching the hub. */
export const SETUP = {
  'no-hub': [
    'No hub is running from {home}. Start one with `agentmesh up`, or use `agentmesh login URL --token TOKEN`.',
    '{home} 下没有运行中的中枢。请用 `agentmesh up` 启动，或运行 `agentmesh login URL --token TOKEN`。',
  ],
  'token-missing': [
    'AGENTMESH_URL is {url}, but there is no token for that hub. Set AGENTMESH_TOKEN too.',
    'AGENTMESH_URL 是 {url}，但没有对应的令牌。请同时设置 AGENTMESH_TOKEN。',
  ],
  'hub-unreachable': [
    'Cannot reach the hub at {url} ({cause}). Check the address, and that `agentmesh hub` is running there.',
    '无法连接中枢 {url}（{cause}）。请检查地址，并确认 `agentmesh hub` 正在运行。',
  ],
  'not-a-hub': [
    '{url} answered, but not as a hub (HTTP {status}). Check the address and any proxy in between.',
    '{url} 有响应，但不是中枢（HTTP {status}）。请检查地址和中间的代理。',
  ],
  'url-invalid': [
    '"{url}" is not a hub address. Write it like https://hub.example.com or http://127.0.0.1:8787.',
    '“{url}”不是中枢地址。应形如 https://hub.example.com 或 http://127.0.0.1:8787。',
  ],
  'url-unencrypted': [
    '{url} would leave this machine unencrypted. Use https://, or an SSH tunnel to 127.0.0.1.',
    '{url} 会以明文离开本机。请使用 https://，或通过 SSH 隧道连到 127.0.0.1。',
  ],
  'listen-unencrypted': [
    'hub.listen is {address}, which other machines can reach. Set hub.tls_cert and hub.tls_key, or listen on 127.0.0.1 behind a proxy.',
    'hub.listen 是 {address}，其他机器可以访问。请设置 hub.tls_cert 和 hub.tls_key，或监听 127.0.0.1 并使用反向代理。',
  ],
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
  'not-enrolled': [
    'This host has not joined a hub. Run `agentmesh hosts invite NAME` at the hub, and paste the command that it prints.',
    '本机尚未加入中枢。请在中枢上运行 `agentmesh hosts invite NAME`，再粘贴它输出的命令。',
  ],
  'enrolled-elsewhere': [
    'This home is a host of {url}. Run `agentmesh host` or `agentmesh hub`, or set another AGENTMESH_HOME.',
    '此目录已是 {url} 的主机。请运行 `agentmesh host` 或 `agentmesh hub`，或换一个 AGENTMESH_HOME。',
  ],
  'redis-unreachable': [
    'Cannot use Redis at {address} ({cause}). Start it, or run `agentmesh config unset queue.redis_url` for the built-in queue.',
    '无法使用 Redis {address}（{cause}）。请启动它，或运行 `agentmesh config unset queue.redis_url` 改用内置队列。',
  ],
  'upgrade-here': [
    'The hub speaks a newer protocol. Upgrade agentmesh on this machine.',
    '中枢的协议版本更新。请升级本机的 agentmesh。',
  ],
  'upgrade-hub': [
    'The hub speaks an older protocol. Upgrade agentmesh on the hub.',
    '中枢的协议版本较旧。请升级中枢上的 agentmesh。',
  ],
  'store-too-new': [
    '{path} was written by a newer agentmesh, and was left untouched. Upgrade agentmesh.',
    '{path} 由更新版本的 agentmesh 写入，未作改动。请升级 agentmesh。',
  ],
  'state-damaged': [
    '{path} is damaged. Delete it, then log in or join again.',
    '{path} 已损坏。请删除后重新登录或加入。',
  ],
  'settings-unreadable': [
    '{path} is not valid TOML: {cause} Fix that line; the file must be UTF-8, with plain "quotes".',
    '{path} 不是有效的 TOML：{cause} 请修正该行；文件须为 UTF-8，并使用半角引号。',
  ],
  'setting-unknown': [
    '{key} is not a setting. Did you mean {nearest}? `agentmesh config list` shows them all.',
    '没有 {key} 这个设置。是不是 {nearest}？可用 `agentmesh config list` 查看全部。',
  ],
  'setting-invalid': [
    'The setting {key} is wrong: {cause}. Fix it with `agentmesh config set {key} VALUE`.',
    '设置 {key} 有误：{cause}。请用 `agentmesh config set {key} VALUE` 修正。',
  ],
  'input-invalid': ['{cause}.', '输入有误：{cause}。'],
  'body-too-large': [
    'The request is too large. The limit for one text is 64 KB.',
    '请求过大。单条文本的上限是 64 KB。',
  ],
  unexpected: [
    'Something unexpected went wrong: {cause}. The log may say more.',
    '发生意外错误：{cause}。详情请查看日志。',
  ],
} as const;
