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
  'url-unencrypted': [
    '{url} would leave this machine unencrypted. Use https:// or an SSH tunnel; or, if the network encrypts, set hub.encrypted_by to network at the hub and get a new token.',
    '{url} 会以明文离开本机。请使用 https:// 或 SSH 隧道；若网络本身已加密，请在中枢把 hub.encrypted_by 设为 network，再领取新令牌。',
  ],
  'certificate-not-pinned': [
    "{url} does not have the certificate that this token names, so nothing was sent to it. If the hub's certificate has really changed, get a new token or invitation.",
    '{url} 的证书与令牌中记录的不符，因此未发送任何内容。若中枢确实更换了证书，请领取新的令牌或邀请。',
  ],
  'certificate-untrusted': [
    "The certificate of {url} is not trusted ({cause}). If it is the hub's own, get a new token, which will name it; for a private authority, set NODE_EXTRA_CA_CERTS.",
    '{url} 的证书不受信任（{cause}）。若是中枢自己的证书，请领取新令牌；若是私有 CA，请设置 NODE_EXTRA_CA_CERTS。',
  ],
  'too-many-guesses': [
    'Too many wrong tokens or codes have come from here. Try again in {minutes} min.',
    '来自这里的错误令牌或验证码过多。请在 {minutes} 分钟后重试。',
  ],
  'setting-from-environment': [
    '{key} is set by the variable {variable}, which comes before the file. Change or unset that.',
    '{key} 由环境变量 {variable} 设置，其优先级高于文件。请修改或取消该变量。',
  ],
  'variable-invalid': [
    'The variable {variable} is wrong: {cause}. Change or unset it.',
    '环境变量 {variable} 有误：{cause}。请修改或取消它。',
  ],
  'no-store': [
    "No hub has run from {home}. Run this in the hub's own account.",
    '{home} 下从未运行过中枢。请在中枢所在的账号下运行。',
  ],
  'file-exists': [
    '{path} exists already, and was left alone. Choose another name.',
    '{path} 已存在，未作改动。请换一个名字。',
  ],
  'not-a-backup': [
    '{path} cannot be read as a backup ({cause}), and nothing was changed. Give a file that `agentmesh backup` made.',
    '无法把 {path} 作为备份读取（{cause}），未作任何改动。请提供由 `agentmesh backup` 生成的文件。',
  ],
  restored: [
    'The hub was restored from a backup, and cannot tell how this ended. Read the session before asking again.',
    '中枢已从备份恢复，无法确定此项的结果。请先查看会话再决定是否重试。',
  ],
  'disk-full': [
    'The disk is full, so this could not be recorded. Free some space, and try again.',
    '磁盘已满，无法记录此操作。请释放空间后重试。',
  ],
} as const;
