export const HOSTS_PHRASES = {
  'hosts-heading': ['Hosts online: {online} of {count}', '在线主机：{online} 台，共 {count} 台'],
  'hosts-none': [
    'You reach no host. An admin can add one, or give you access.',
    '你还不能访问任何主机。管理员可以添加主机，或为你授权。',
  ],
  'hosts-online': ['online', '在线'],
  'hosts-offline': ['offline', '离线'],
  'hosts-invited': ['invited, not joined yet', '已邀请，尚未加入'],
  'hosts-sessions': ['live sessions: {count}', '活动会话：{count}'],
  'hosts-owner': ['owner: {owner}', '所有者：{owner}'],
  'hosts-read-only': ['read-only', '只读'],

  'help-hosts': ['`hosts`: machines online', '`主机`：哪些机器在线'],
} as const;
