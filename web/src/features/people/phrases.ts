import { translator } from '../../core/translation.js';

export const t = translator({
  viewer: ['viewer', '查看者'],
  operator: ['operator', '操作者'],
  admin: ['admin', '管理员'],
  people: ['People', '成员'],
  'add-a-person': ['Add a person', '添加成员'],
  role: ['Role', '角色'],
  'own-hosts-only': ['Own hosts only', '仅自己的主机'],
  'granted-hosts': ['Hosts besides their own, or “all”', '另外授权的主机，或填 all'],
  'link-an-im': ['Link an IM', '关联 IM'],
  unlink: ['Unlink', '解除关联'],
  'their-token': ['Their token, for the console and the CLI.', '其令牌，用于控制台和命令行。'],
  'link-code-hint': [
    'They send this to the bot within 15 minutes.',
    '请其在 15 分钟内把这句话发给机器人。',
  ],
  'remove-person-effect': [
    'Their tokens and links end, and their hosts become yours.',
    '其令牌和关联将失效，其主机将归你所有。',
  ],
});
