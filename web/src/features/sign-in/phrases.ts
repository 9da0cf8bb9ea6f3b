import { translator } from '../../core/translation.js';

export const t = translator({
  'light-theme': ['Light theme', '浅色主题'],
  'dark-theme': ['Dark theme', '深色主题'],
  'sign-out': ['Sign out', '退出登录'],
  'sign-in': ['Sign in', '登录'],
  'sign-in-link': ['For a link that signs you in, run:', '运行以下命令获取登录链接：'],
  'paste-token': ['Or paste your token', '或粘贴你的令牌'],
});
