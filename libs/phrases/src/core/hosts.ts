export const HOSTS_PHRASES = {
  'host-unknown': [
    'There is no host {host} that you can reach. `agentmesh hosts list` shows them.',
    '没有你可以访问的主机 {host}。可用 `agentmesh hosts list` 查看。',
    404,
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
  'host-away': [
    '{host} is offline, and this cannot wait for it. Try again when it is back.',
    '{host} 已离线，此操作不能等待。请在其恢复后重试。',
    503,
  ],
  'host-needed': [
    'Say on which host, as in `run HOST DIR`. You can reach: {hosts}.',
    '请指定主机，如 `运行 主机 目录`。可用主机：{hosts}。',
  ],
  'gap-offline': ['{host} is offline, and is not included.', '{host} 已离线，未包含在内。'],
  'gap-failed': ['{host} is not included: {cause}', '{host} 未包含在内：{cause}'],
  'gap-unreadable': [
    '{host} cannot read some transcripts ({count}), which are not included. Its log says why.',
    '{host} 有 {count} 份对话记录无法读取，未包含在内。原因见其日志。',
  ],
  'gap-indexing': [
    '{host} is still indexing (transcripts left: {count}), so this may be incomplete.',
    '{host} 仍在建立索引（还剩 {count} 份对话记录），结果可能不完整。',
  ],
  'host-offline': [
    '{host} is offline, and transcripts stay on their host. Start `agentmesh host` there.',
    '{host} 已离线，而对话记录只保存在主机上。请在该机器上运行 `agentmesh host`。',
    503,
  ],
  'host-silent': [
    '{host} did not answer in time. Try again in a moment.',
    '{host} 未及时响应。请稍后再试。',
    503,
  ],
  'not-enrolled': [
    'This host has not joined a hub. Run `agentmesh hosts invite NAME` at the hub, and paste the command that it prints.',
    '本机尚未加入中枢。请在中枢上运行 `agentmesh hosts invite NAME`，再粘贴它输出的命令。',
  ],
  'enrolled-elsewhere': [
    'This home is a host of {url}. Run `agentmesh host` or `agentmesh hub`, or set another AGENTMESH_HOME.',
    '此目录已是 {url} 的主机。请运行 `agentmesh host` 或 `agentmesh hub`，或换一个 AGENTMESH_HOME。',
  ],
} as const;
