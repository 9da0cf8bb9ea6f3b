import { translator } from '../../core/translation.js';

export const t = translator({
  permission: ['Permission', '许可'],
  question: ['Question', '提问'],
  plan: ['Plan', '计划'],
  'folder-trust': ['Folder trust', '信任目录'],
  dialog: ['Dialog', '对话框'],
  'answer-in-terminal': [
    'agentmesh does not know this dialog, so it is answered in the terminal.',
    'agentmesh 不认识这个对话框，请在终端里回答。',
  ],
  'answer-at-the-desk': [
    'It can be answered only where the agent runs.',
    '只能在 agent 运行的地方回答。',
  ],
  'open-terminal': ['Open the terminal', '打开终端'],
  'own-words': ['Or in your own words', '或用你自己的话回答'],
  answer: ['Answer', '回答'],
  approve: ['Approve', '批准'],
  deny: ['Deny', '拒绝'],
  'reason-to-deny': ['Reason to deny', '拒绝的原因'],
  'line-count': ['{lines} lines', '共 {lines} 行'],
  'show-all-of-it': ['Show all of it', '显示全部'],
});
