export const CONNECTION_PHRASES = {
  'token-file-unusable': [
    'AGENTMESH_TOKEN_FILE names {path}, which gives no token ({cause}). Name a file that holds only the token.',
    'AGENTMESH_TOKEN_FILE 指向的 {path} 读不出令牌（{cause}）。请指向只含令牌的文件。',
  ],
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
  'proxy-failed': [
    'Cannot reach {url} through the proxy {proxy} ({cause}). Check the proxy and the address, or list the host in NO_PROXY.',
    '无法通过代理 {proxy} 连接 {url}（{cause}）。请检查代理和地址，或把该主机加入 NO_PROXY。',
  ],
  'proxy-password': [
    'The proxy {proxy} wants a valid user name and password (HTTP 407). Give them in its address, as in http://USER:PASSWORD@HOST:PORT.',
    '代理 {proxy} 需要有效的用户名和密码（HTTP 407）。请写在代理地址中，形如 http://USER:PASSWORD@HOST:PORT。',
  ],
  'proxy-invalid': [
    'HTTPS_PROXY is not the address of an HTTP proxy. Write it like http://HOST:PORT, with any password percent-encoded, or list {host} in NO_PROXY.',
    'HTTPS_PROXY 不是 HTTP 代理的地址。应形如 http://HOST:PORT，密码需经百分号编码；或把 {host} 加入 NO_PROXY。',
  ],
  'not-a-hub': [
    '{url} answered, but not as a hub (HTTP {status}). Check the address and any proxy in between.',
    '{url} 有响应，但不是中枢（HTTP {status}）。请检查地址和中间的代理。',
  ],
  'url-invalid': [
    '"{url}" is not a hub address. Write it like https://hub.example.com or http://127.0.0.1:8787.',
    '“{url}”不是中枢地址。应形如 https://hub.example.com 或 http://127.0.0.1:8787。',
  ],
  'upgrade-here': [
    'The hub speaks a newer protocol. Upgrade agentmesh on this machine.',
    '中枢的协议版本更新。请升级本机的 agentmesh。',
  ],
  'upgrade-hub': [
    'The hub speaks an older protocol. Upgrade agentmesh on the hub.',
    '中枢的协议版本较旧。请升级中枢上的 agentmesh。',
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
} as const;
