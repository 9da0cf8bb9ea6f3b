export const ACTIONS_PHRASES = {
  'ended-failed': ['Not done.', '未执行。'],
  'ended-unknown': ['Result unknown; look before trying again.', '结果未知，请先查看再重试。'],
  'ended-expired': ['Not done: it waited too long.', '未执行：等待超时。'],

  'under-way': ['Under way.', '正在执行。'],
  'wait-turn': ['Queued.', '已排队。'],
  'wait-earlier': ['Waiting for an earlier action on this session.', '等待该会话中更早的操作。'],
  'wait-offline': ['Waiting for the host, which is offline.', '主机已离线，等待其恢复。'],
  'wait-busy': ['Waiting for the session, which is busy.', '会话正忙，等待其空闲。'],
  'wait-unsteerable': [
    'Waiting for its turn to end, since it takes no message before that.',
    '它在回合中途无法接收消息，等待回合结束。',
  ],
  'wait-dialog': ['Waiting for an open dialog to be answered.', '会话中有对话框，等待有人处理。'],
  'wait-suspended': [
    'Waiting for the agent, which is suspended or not taking keys.',
    'agent 已挂起或不接收按键，等待其恢复。',
  ],
  'wait-answer': [
    'The host went offline after this was handed over; waiting to hear what happened.',
    '操作下发后主机离线了，等待其报告结果。',
  ],
  'host-stopped-midway': [
    'The host-agent stopped partway through, and nothing shows how far it got.',
    'host-agent 在执行途中停止了，无法得知执行到哪一步。',
  ],
  'host-never-answered': [
    'It was handed to the host, which never came back with the result.',
    '操作已下发，但主机一直没有返回结果。',
  ],
  'not-started-in-time': ['It could not be started within 30 seconds.', '未能在 30 秒内开始执行。'],
  'earlier-step-failed': ['The step before it was not done.', '它之前的步骤没有完成。'],
  restored: [
    'The hub was restored from a backup, and cannot tell how this ended. Read the session before asking again.',
    '中枢已从备份恢复，无法确定此项的结果。请先查看会话再决定是否重试。',
  ],
  'journal-lost': [
    'The host has lost its record of that time, so this may or may not have been done. Read the session before asking again.',
    '主机丢失了当时的记录，无法确定此项是否已执行。请先查看会话再决定是否重试。',
  ],
  'wait-queue': [
    "Waiting for the hub's queue, which is not working. `agentmesh doctor` says why.",
    '中枢的队列无法工作，等待其恢复。原因见 `agentmesh doctor`。',
  ],
  'wait-queue-full': [
    "Waiting for the hub's Redis, which is out of memory.",
    '中枢的 Redis 内存已满，等待其恢复。',
  ],
} as const;
