import { translator } from '../../core/translation.js';

export const t = translator({
  permission: ['Permission', '许可'],
  question: ['Question', '提问'],
  plan: ['Plan', '计划'],
  'folder-trust': ['Folder trust', '信任目录'],
  'own-words': ['Or in your own words', '或用你自己的话回答'],
  answer: ['Answer', '回答'],
  approve: ['Approve', '批准'],
  deny: ['Deny', '拒绝'],
  'reason-to-deny': ['Reason to deny', '拒绝的原因'],
  'line-count': ['{lines} lines', '共 {lines} 行'],
  'show-all-of-it': ['Show all of it', '显示全部'],
});
