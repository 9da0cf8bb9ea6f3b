/** Proposals, what actions wait for, and how they end. */
export const ACTIONS = {
  'propose-send': [
    "Send this to {label} on {owner}'s {host}?",
    '向 {owner} 的 {host} 上的 {label} 发送以下内容？',
  ],
  attaches: ['This also attaches {path}, if it exists.', '如果 {path} 存在，还会附上该文件。'],

  'subject-send': ['[{code}] "{text}" to {label}:', '[{code}] 发给 {label} 的“{text}”：'],
  'on-your-host': ['From {author}, on your host {host}:', '{author} 在你的主机 {host} 上的操作：'],
  'not-confirmed': ['Not confirmed yet.', '尚未确认。'],
  'ended-failed': ['Not done.', '未执行。'],
  'ended-unknown': ['Result unknown; look before trying again.', '结果未知，请先查看再重试。'],
  'ended-expired': ['Not done: it waited too long.', '未执行：等待超时。'],
  delivered: ['Delivered, and seen in the transcript.', '已送达，对话记录中已出现。'],
  withdrawn: ['Withdrawn; nothing was done.', '已撤回，未执行任何操作。'],

  'under-way': ['Under way.', '正在执行。'],
  'wait-turn': ['Queued.', '已排队。'],
  'wait-earlier': ['Waiting for an earlier action on this session.', '等待该会话中更早的操作。'],
  'wait-offline': ['Waiting for the host, which is offline.', '主机已离线，等待其恢复。'],
  'wait-busy': ['Waiting for the session, which is busy.', '会话正忙，等待其空闲。'],
  'wait-dialog': ['Waiting for an open dialog to be answered.', '会话中有对话框，等待有人处理。'],
  'wait-no-prompt': [
    'Waiting for the prompt, which is not on screen.',
    '输入框不在屏幕上，等待其出现。',
  ],
  'wait-draft': [
    'Waiting for a draft that somebody has in the prompt.',
    '输入框里有人写了草稿，等待其处理。',
  ],
  'wait-suspended': [
    'Waiting for the agent, which is suspended or not taking keys.',
    'agent 已挂起或不接收按键，等待其恢复。',
  ],
  'wait-answer': [
    'The host went offline after this was handed over; waiting to hear what happened.',
    '操作下发后主机离线了，等待其报告结果。',
  ],

  'text-empty': [
    'There is nothing to send. Write `send TEXT`.',
    '没有可发送的内容。请写 `发送 内容`。',
  ],
  'text-too-long': [
    'That is {kb} KB, and the limit is 64 KB. Put it in a file on the host and name the file.',
    '内容有 {kb} KB，上限是 64 KB。请存成主机上的文件，再告知文件路径。',
  ],
  'session-ended': [
    '{handle} has ended. `takeover` resumes it.',
    '{handle} 已结束。发送 `接管` 可恢复。',
  ],
  'not-in-tmux': [
    '{handle} does not run in tmux, so no key can be pressed there. `takeover --force` ends its turn and moves it.',
    '{handle} 不在 tmux 中运行，无法向它按键。`接管 强制` 会中止当前这一轮并将其移入 tmux。',
  ],
  'host-read-only': [
    'That host is read-only. Its owner can change `host.mode` there.',
    '该主机为只读。其所有者可以在本机修改 `host.mode`。',
  ],
  'attachment-excluded': [
    '@{path} is in a directory that the host keeps private. Leave it out.',
    '@{path} 位于主机排除的目录中。请去掉它。',
  ],
  'text-not-as-shown': [
    'The host would not type this text as it was shown. Run the same version on the hub and the host.',
    '主机无法按所示内容原样输入。请让中枢和主机使用相同版本。',
  ],
  'worker-changed': [
    'The session has ended, was cleared or has another process now.',
    '该会话已结束、已清空或已换了进程。',
  ],
  'pane-gone': ["The worker's tmux pane is gone.", '该会话的 tmux 窗格已不存在。'],
  'pane-changed': [
    'The pane changed after the paste, so Enter was not pressed. The text may still be in the prompt.',
    '粘贴后窗格内容变了，因此没有按回车。文本可能还留在输入框里。',
  ],
  'draft-in-the-way': [
    "Somebody's draft is in the way and could not be set aside.",
    '有人写了草稿，且无法暂存。',
  ],
  'not-in-transcript': [
    'The text was typed, but has not appeared in the transcript.',
    '文本已输入，但没有出现在对话记录中。',
  ],
  'host-stopped-midway': [
    'The host-agent stopped partway through, and nothing shows how far it got.',
    'host-agent 在执行途中停止了，无法得知执行到哪一步。',
  ],
  'host-never-answered': [
    'It was handed to the host, which never came back with the result.',
    '操作已下发，但主机一直没有返回结果。',
  ],

  'proposal-unknown': [
    'You have no proposal {code}. `pending` shows yours.',
    '你没有编号为 {code} 的提议。发送 `待办` 查看。',
  ],
  'proposal-confirmed': ['{code} was already confirmed.', '{code} 已经确认过了。'],
  'proposal-cancelled': [
    '{code} was cancelled, and nothing was done. Ask for it again.',
    '{code} 已取消，未执行任何操作。请重新发起。',
  ],
  'proposal-expired': [
    '{code} expired, and nothing was done. Ask for it again.',
    '{code} 已过期，未执行任何操作。请重新发起。',
  ],
  'proposal-replaced': [
    '{code} was replaced by {newer}, and nothing was done.',
    '{code} 已被 {newer} 取代，未执行任何操作。',
  ],
  'proposal-void': [
    '{code} is void, because its session has since ended, been cleared or been restarted. Ask for it again.',
    '{code} 已失效：其会话已结束、清空或重启。请重新发起。',
  ],
  'too-late-to-withdraw': [
    'It is too late to withdraw {code}: none of it is still waiting.',
    '{code} 已无法撤回：没有仍在等待的操作。',
  ],
} as const;
