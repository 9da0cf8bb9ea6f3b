export const ACCESS_PHRASES = {
  'token-invalid': [
    'The hub does not accept this token. Get a new one from an admin, then run `agentmesh login URL --token TOKEN`.',
    '中枢不接受这个令牌。请向管理员索取新令牌，再运行 `agentmesh login URL --token TOKEN`。',
    401,
  ],
  'token-wrong-kind': [
    'This needs a token of kind {needed}, not {kind}. See `agentmesh tokens create --help`.',
    '此操作需要 {needed} 类型的令牌，而不是 {kind}。参见 `agentmesh tokens create --help`。',
    403,
  ],
  'token-id-unknown': [
    'No token has the id {id}. `agentmesh tokens list` shows them.',
    '没有编号为 {id} 的令牌。可用 `agentmesh tokens list` 查看。',
    404,
  ],
  'foreign-origin': [
    'The console is not served at {address}. If that is the right address, set hub.public_url to it.',
    '控制台不在 {address} 提供服务。如果这个地址没错，请把 hub.public_url 设为它。',
    403,
  ],
  'invitation-invalid': [
    'This invitation is wrong, expired or already used. Make another with `agentmesh hosts invite NAME`.',
    '邀请无效、已过期或已被使用。请用 `agentmesh hosts invite NAME` 重新生成。',
    401,
  ],
  'role-too-low': [
    'This needs the {needed} role, and yours is {role}. Ask an admin to change it.',
    '此操作需要 {needed} 角色，你的角色是 {role}。请联系管理员调整。',
    403,
  ],
  'only-propose': [
    'From here you can only read and propose. A person confirms from their own chat or terminal.',
    '这里只能查看和提议。请由本人在自己的聊天或终端里确认。',
    403,
  ],
  'access-lost': [
    'Its author may no longer write to that host, or the token that they used was revoked.',
    '发起人已无权操作该主机，或其所用的令牌已被吊销。',
    403,
  ],
  'too-many-guesses': [
    'Too many wrong tokens or codes have come from here. Try again in {minutes} min.',
    '来自这里的错误令牌或验证码过多。请在 {minutes} 分钟后重试。',
    429,
  ],
  'not-yours': [
    "That is {author}'s. Ask them, or an admin.",
    '这是 {author} 的。请联系本人或管理员。',
    403,
  ],
} as const;
