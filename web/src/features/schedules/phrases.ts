import { translator } from '../../core/translation.js';

export const t = translator({
  work: ['Work', '任务'],
  schedules: ['Schedules', '定时任务'],
  history: ['History', '历史'],
  'run-again': ['Run again', '重新运行'],
  'run-now': ['Run now', '立即运行'],
  pause: ['Pause', '暂停'],
  'remove-schedule-effect': [
    'It runs no more, and its history goes.',
    '它将不再运行，历史记录也会删除。',
  ],
  'schedules-hint': [
    'A new session or a message with a time becomes a schedule.',
    '给新会话或消息指定时间，即成为定时任务。',
  ],
  'schedule-a-session': ['Schedule a session', '定时新建会话'],
});
