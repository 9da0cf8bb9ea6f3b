export const PEOPLE_PHRASES = {
  'person-unknown': [
    'Nobody is named {name}. `agentmesh users list` shows the team.',
    '没有名为 {name} 的成员。可用 `agentmesh users list` 查看。',
    404,
  ],
  'person-exists': [
    '{name} is already on the team. Change them with `agentmesh users set`.',
    '{name} 已在团队中。可用 `agentmesh users set` 修改。',
  ],
  'last-admin': [
    'The hub needs an admin. Make somebody else one first.',
    '中枢至少需要一名管理员。请先指定另一位管理员。',
  ],
  'remove-self': [
    'You cannot remove yourself. Ask another admin.',
    '不能移除自己。请让另一位管理员操作。',
  ],
  'sender-taken': [
    '{sender} is already linked to {name}. Undo that with `agentmesh users unlink`.',
    '{sender} 已关联到 {name}。可用 `agentmesh users unlink` 解除。',
  ],
  'sender-not-a-person': [
    '{sender} is shared by several people or programs, so it is not a person, and cannot be linked.',
    '{sender} 由多人或程序共用，不代表某一个人，不能关联。',
  ],
  'link-unknown': [
    '{name} is not linked to {sender}. `agentmesh users list` shows the links.',
    '{name} 没有关联 {sender}。可用 `agentmesh users list` 查看。',
    404,
  ],
  'link-code-invalid': [
    'That link code is wrong, expired or already used. Get another with `agentmesh users link NAME`.',
    '关联码无效、已过期或已被使用。请用 `agentmesh users link NAME` 重新获取。',
  ],
} as const;
