export const DIGEST_PHRASES = {
  'digest-heading': ['In the last {time}:', '最近 {time}：'],
  'digest-quiet': [
    'Nothing has happened in the last {time}, and nothing waits.',
    '最近 {time}没有新动态，也没有等你处理的事。',
  ],
  'digest-waiting': ['Waiting', '等待中'],
  'digest-failed': ['Failed', '失败'],
  'digest-finished': ['Finished', '已完成'],
  'digest-working': ['Still working', '仍在工作'],
  'digest-cut-off': ['ended in mid-turn', '在一轮中途结束'],

  'help-digest': ['`digest [8h]`: what happened while away', '`摘要 [8小时]`：你不在时发生了什么'],
} as const;
