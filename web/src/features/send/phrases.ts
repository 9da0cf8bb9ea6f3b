import { translator } from '../../core/translation.js';

export const t = translator({
  ask: ['Ask', '询问'],
  'ask-now': ['Ask now', '提问'],
  'ask-or-send': ['Ask or send', '询问或发送'],
  'ask-hint': [
    'Ask a read-only copy. The session is not disturbed.',
    '向只读副本提问，不会打扰会话。',
  ],
  'send-hint': ['A message to type into the session', '要输入到会话中的消息'],
  'also-to': ['Also to…', '同时发给…'],
  'interrupt-first': ['Interrupt first', '先打断'],
  'later-or-check': ['Later, or with a check', '定时或附带检查'],
});
