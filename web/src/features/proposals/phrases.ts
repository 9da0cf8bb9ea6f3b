import { translator } from '../../core/translation.js';

export const t = translator({
  confirm: ['Confirm', '确认'],
  ok: ['OK', '好的'],
  withdraw: ['Withdraw', '撤回'],
  'confirm-this': ['Confirm this?', '确认执行？'],
  'nothing-was-done': ['Nothing was done', '未执行任何操作'],
  'under-way': ['Under way', '正在执行'],
  done: ['Done', '已完成'],
  'partly-done': ['Not all of it was done', '未全部完成'],
  'awaiting-confirmation': ['Waiting for your confirmation', '等待你确认'],
  scheduled: ['Scheduled', '已设定'],
});
