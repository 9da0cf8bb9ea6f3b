import { translator } from '../../core/translation.js';

export const t = translator({
  you: ['you', '你自己'],
  tokens: ['Tokens', '令牌'],
  'new-token': ['New token', '新建令牌'],
  create: ['Create', '创建'],
  'purpose-person': ['Acts as the person', '以该成员身份操作'],
  'purpose-bridge': ['Speaks for linked IM senders', '代表已关联的 IM 用户'],
  'purpose-metrics': ['Only reads the metrics', '只能读取监控指标'],
  'purpose-mcp': ['Only reads and proposes', '只能查看和提议'],
  'token-current': ['This browser is signed in with it.', '此浏览器正用它登录。'],
  'token-local': [
    'The hub’s own account uses it, and gets a new one if it is revoked.',
    '中枢所在的账号正在使用它；吊销后会自动换新。',
  ],
  'revoke-token-effect': [
    'Whatever uses it stops working, and browsers signed in with it are signed out.',
    '使用它的程序将无法工作，用它登录的浏览器也会退出。',
  ],
});
