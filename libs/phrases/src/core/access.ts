/** People, tokens and hosts. */
export const ACCESS = {
  'token-invalid': [
    'The hub does not accept this token. Get a new one from an admin, then run `agentmesh login URL --token TOKEN`.',
    '中枢不接受这个令牌。请向管理员索取新令牌，再运行 `agentmesh login URL --token TOKEN`。',
  ],
  'token-wrong-kind': [
    'This needs a token of kind {needed}, not {kind}. See `agentmesh tokens create --help`.',
    '此操作需要 {needed} 类型的令牌，而不是 {kind}。参见 `agentmesh tokens create --help`。',
  ],
  'token-id-unknown': [
    'No token has the id {id}. `agentmesh tokens list` shows them.',
    '没有编号为 {id} 的令牌。可用 `agentmesh tokens list` 查看。',
  ],
  'sign-in-failed': [
    'That link or token is wrong, expired or already used. `agentmesh open` makes a new link.',
    '链接或令牌无效、已过期或已被使用。运行 `agentmesh open` 可生成新链接。',
  ],
  'foreign-origin': [
    'The console is not served at {address}. If that is the right address, set hub.public_url to it.',
    '控制台不在 {address} 提供服务。如果这个地址没错，请把 hub.public_url 设为它。',
  ],
  'setting-local': [
    "{key} can be changed only on the hub's machine, with `agentmesh config set`.",
    '{key} 只能在中枢所在的机器上用 `agentmesh config set` 修改。',
  ],
  'invitation-invalid': [
    'This invitation is wrong, expired or already used. Make another with `agentmesh hosts invite NAME`.',
    '邀请无效、已过期或已被使用。请用 `agentmesh hosts invite NAME` 重新生成。',
  ],
  'role-too-low': [
    'This needs the {needed} role, and yours is {role}. Ask an admin to change it.',
    '此操作需要 {needed} 角色，你的角色是 {role}。请联系管理员调整。',
  ],
  'only-propose': [
    'From here you can only read and propose. A person confirms from their own chat or terminal.',
    '这里只能查看和提议。请由本人在自己的聊天或终端里确认。',
  ],
  'access-lost': [
    'Its author may no longer write to that host, or the token that they used was revoked.',
    '发起人已无权操作该主机，或其所用的令牌已被吊销。',
  ],
  'person-unknown': [
    'Nobody is named {name}. `agentmesh users list` shows the team.',
    '没有名为 {name} 的成员。可用 `agentmesh users list` 查看。',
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
  ],
  'link-code-invalid': [
    'That link code is wrong, expired or already used. Get another with `agentmesh users link NAME`.',
    '关联码无效、已过期或已被使用。请用 `agentmesh users link NAME` 重新获取。',
  ],
  'host-unknown': [
    'There is no host {host} that you can reach. `agentmesh hosts list` shows them.',
    '没有你可以访问的主机 {host}。可用 `agentmesh hosts list` 查看。',
  ],
  'host-exists': [
    '{host} has already joined. Choose another name, or add --again to have it join anew.',
    '{host} 已经加入。请换一个名字，或加上 --again 让它重新加入。',
  ],
  'host-revoked': [
    'The hub no longer has this host. It can join again with a new invitation from `agentmesh hosts invite`.',
    '该主机已被中枢移除。可用 `agentmesh hosts invite` 生成新邀请后重新加入。',
  ],
  'host-is-copy': [
    'This is a copy of host {host}, as on a cloned machine or an older snapshot, or its generation.json was lost, so the hub refuses it. Join it under a name of its own with `agentmesh hosts invite NAME`. If it is the original or is to replace it, use `agentmesh hosts invite {host} --again`.',
    '这是主机 {host} 的副本（如克隆的机器或较早的快照），或者它的 generation.json 已丢失，中枢已拒绝。请用 `agentmesh hosts invite NAME` 让它以自己的名字加入。若它就是原主机，或要用它取代原主机，请用 `agentmesh hosts invite {host} --again`。',
  ],
  'notice-host-copy': [
    'A copy of {host} connected from {address}, and was refused. A cloned machine needs an invitation of its own. If you made no copy, its token has leaked: replace it with `agentmesh hosts invite {host} --again`.',
    '{host} 的一个副本从 {address} 连入，已被拒绝。克隆的机器需要单独的邀请。如果你没有复制过，说明它的令牌已泄露：请用 `agentmesh hosts invite {host} --again` 更换。',
  ],
  'own-host-revoked': [
    'This machine is no longer host {host}, so the hub runs alone. To make it a host again, delete {path} and restart.',
    '本机已不再是主机 {host}，中枢将单独运行。要让它重新成为主机，请删除 {path} 后重启。',
  ],
  'own-host-name-taken': [
    'The hub already has a host {host}, so it runs alone. To make this machine a host, revoke that one or set host.name, and restart.',
    '中枢已有名为 {host} 的主机，因此将单独运行。要让本机成为主机，请吊销该主机或设置 host.name，然后重启。',
  ],
} as const;
