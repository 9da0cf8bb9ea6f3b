import { translator } from '../../core/translation.js';

export const t = translator({
  presets: ['Presets', '预设'],
  workspace: ['Workspace', '工作区'],
  run: ['Run', '运行'],
  'remove-preset-effect': [
    'Schedules that were made from it go on.',
    '由它创建的定时任务会继续运行。',
  ],
  'new-preset': ['New preset', '新建预设'],
});
