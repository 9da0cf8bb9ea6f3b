import { translator } from '../../core/translation.js';

export const t = translator({
  'send-it-back': ['Ask for a fix…', '请它修复…'],
});
