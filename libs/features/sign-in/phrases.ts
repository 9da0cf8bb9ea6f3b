export const SIGN_IN_PHRASES = {
  'sign-in-failed': [
    'That link or token is wrong, expired or already used. `agentmesh open` makes a new link.',
    '链接或令牌无效、已过期或已被使用。运行 `agentmesh open` 可生成新链接。',
    401,
  ],
} as const;
