export const STORE_PHRASES = {
  'store-too-new': [
    '{path} was written by a newer agentmesh, and was left untouched. Upgrade agentmesh.',
    '{path} 由更新版本的 agentmesh 写入，未作改动。请升级 agentmesh。',
  ],
  'state-damaged': [
    '{path} is damaged. Delete it, then log in or join again.',
    '{path} 已损坏。请删除后重新登录或加入。',
  ],
  'no-store': [
    "No hub has run from {home}. Run this in the hub's own account.",
    '{home} 下从未运行过中枢。请在中枢所在的账号下运行。',
  ],
  'file-exists': [
    '{path} exists already, and was left alone. Choose another name.',
    '{path} 已存在，未作改动。请换一个名字。',
  ],
  'not-a-backup': [
    '{path} cannot be read as a backup ({cause}), and nothing was changed. Give a file that `agentmesh backup` made.',
    '无法把 {path} 作为备份读取（{cause}），未作任何改动。请提供由 `agentmesh backup` 生成的文件。',
  ],
  'disk-full': [
    'The disk is full, so this could not be recorded. Free some space, and try again.',
    '磁盘已满，无法记录此操作。请释放空间后重试。',
    507,
  ],

  'file-damaged': [
    '{path} is damaged ({cause}). Run `agentmesh doctor` on that machine.',
    '{path} 已损坏（{cause}）。请在该机器上运行 `agentmesh doctor`。',
  ],
  'store-damaged': [
    "The hub's store {path} cannot be trusted ({cause}). With the hub stopped, run `agentmesh restore FILE`; or, to start a new hub with no people or hosts, move {folder} away.",
    '中枢的数据库 {path} 已不可靠（{cause}）。请在中枢停止后运行 `agentmesh restore FILE`；若要新建一个没有成员和主机的中枢，请移走 {folder}。',
  ],
  'store-damaged-there': [
    "The hub's store is damaged. Run `agentmesh doctor` in the hub's own account.",
    '中枢的数据库已损坏。请在中枢所在的账号下运行 `agentmesh doctor`。',
    500,
  ],
  'restore-done': [
    'Restored. What was unfinished is not tried again, and unused invitations and link codes have ended.',
    '已恢复。未完成的操作不会重试，未使用的邀请和绑定码已失效。',
  ],
  'restore-revocations': [
    'Taken away since the backup, and not brought back: {subjects}.',
    '备份之后被收回、且不会恢复的有：{subjects}。',
  ],
  'restore-revocations-unknown': [
    'No readable store of this hub was here, so a token, host, person or link that was revoked since the backup may work again. Revoke those anew.',
    '这里没有该中枢可完整读取的数据库，因此备份之后吊销的令牌、主机、成员或绑定可能重新生效。请再次吊销。',
  ],
  'restore-settings': ["The settings are the backup's.", '设置已恢复为备份中的内容。'],
  'restore-settings-but-host': [
    "The settings are the backup's, but for this host's own, which stay as they were.",
    '设置已恢复为备份中的内容，但本机的 host 设置保持不变。',
  ],
  'restore-no-settings': ['The settings were left as they are: {cause}', '设置未作改动：{cause}'],
  'restore-former': ['What was here before is in {path}.', '原有内容已移至 {path}。'],
} as const;
