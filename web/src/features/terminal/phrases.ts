import { translator } from '../../core/translation.js';

export const t = translator({
  terminal: ['Terminal', '终端'],
  'typing-hint': [
    'Your keys go to the pane. Ctrl-] stops.',
    '你的按键会直接进入窗格。按 Ctrl-] 停止。',
  ],
  'stop-typing': ['Stop typing', '停止输入'],
  'type-here': ['Type here…', '在此输入…'],
});
