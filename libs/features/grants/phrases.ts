export const GRANTS_PHRASES = {
  'no-grants': ['No grant is in force.', '当前没有生效的授权。'],
  'grant-ends': ['ends in {time}', '{time}后结束'],
  'grant-of-kind': ['{kind}, also on other hosts', '{kind}，还涉及其他主机'],
  'how-to-revoke': ['`revoke CODE` ends one.', '发送 `撤销 编号` 结束其中一项。'],
  'grant-revoked': ['Grant {code} has ended.', '授权 {code} 已结束。'],
  'grant-revoked-by': ['{name} has revoked your grant {code}.', '{name} 撤销了你的授权 {code}。'],
  'grant-unknown': [
    'You have no grant {code} to revoke. `grants` lists them.',
    '没有你可撤销的授权 {code}。发送 `授权` 查看。',
    404,
  ],

  'help-grants': [
    '`grants`, `revoke CODE`: what acts without asking',
    '`授权`、`撤销 编号`：查看或结束无需逐次确认的授权',
  ],
} as const;
