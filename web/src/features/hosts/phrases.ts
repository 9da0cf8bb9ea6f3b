import { translator } from '../../core/translation.js';

export const t = translator({
  'no-hosts-yet': ['No hosts yet', '还没有主机'],
  'invite-a-host': ['Invite a host', '邀请主机'],
  invite: ['Invite', '邀请'],
  'last-seen': ['last seen {age} ago', '{age}前在线'],
  'run-invitation': ['Run this there within a day.', '请在一天内到那台机器上运行。'],
  'run-invitation-locally': [
    'Run this there within a day. Another machine needs an SSH tunnel to this address, or hub.public_url.',
    '请在一天内到那台机器上运行。其他机器需要通过 SSH 隧道访问此地址，或设置 hub.public_url。',
  ],
  'revoke-host-effect': [
    'It is disconnected and its token ends. Its workers keep running.',
    '将断开连接并使其令牌失效。其上的会话会继续运行。',
  ],
});
