/** The hub's store, its backups and its queue. */
export const STORE = {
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
  ],
  'journal-lost': [
    'The host has lost its record of that time, so this may or may not have been done. Read the session before asking again.',
    '主机丢失了当时的记录，无法确定此项是否已执行。请先查看会话再决定是否重试。',
  ],
  'restore-done': [
    'Restored. What was unfinished is not tried again, and unused invitations and link codes have ended.',
    '已恢复。未完成的操作不会重试，未使用的邀请和绑定码已失效。',
  ],
  'restore-schedules': [
    'Schedules are paused ({count}). `agentmesh schedules resume CODE` starts one again.',
    '定时任务已暂停（{count} 个）。可用 `agentmesh schedules resume CODE` 重新启用。',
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
  'schedule-orphaned': ['Removed, because {host} was revoked.', '已删除，因为 {host} 已被吊销。'],
  'schedule-restored': [
    'Paused, because the hub was restored from a backup, and this may have run or been stopped since. If it is still wanted: `schedules resume {code}`',
    '已暂停：中枢已从备份恢复，而它此后可能已运行或已停止。如仍需要：`schedules resume {code}`',
  ],
  'wait-queue': [
    "Waiting for the hub's queue, which is not working. `agentmesh doctor` says why.",
    '中枢的队列无法工作，等待其恢复。原因见 `agentmesh doctor`。',
  ],
  'wait-queue-full': [
    "Waiting for the hub's Redis, which is out of memory.",
    '中枢的 Redis 内存已满，等待其恢复。',
  ],
  'redis-down': [
    'The hub cannot reach Redis, so actions wait. Start Redis, or unset queue.redis_url at the hub and restart it.',
    '中枢连不上 Redis，操作将等待。请启动 Redis，或在中枢取消 queue.redis_url 并重启。',
  ],
  'redis-full': [
    'Redis is out of memory, so actions wait. Free some of it, or raise its maxmemory.',
    'Redis 内存已满，操作将等待。请释放内存，或调高 maxmemory。',
  ],
  'redis-read-only': [
    'Redis is a read-only replica. Point queue.redis_url at the primary, or at its Sentinels.',
    'Redis 是只读副本。请让 queue.redis_url 指向主节点或其 Sentinel。',
  ],
  'redis-denied': [
    "Redis refuses the hub's user or password. Correct them in queue.redis_url, or allow that user every command on the keys with agentmesh in their name.",
    'Redis 拒绝了中枢的用户名或密码。请在 queue.redis_url 中更正，或允许该用户对名称含 agentmesh 的键执行所有命令。',
  ],
  'redis-no-database': [
    'Redis has no database of that number. Correct the end of queue.redis_url; a Cluster has only 0.',
    'Redis 没有该编号的数据库。请更正 queue.redis_url 的结尾；Cluster 只有 0 号。',
  ],
  'queue-failing': [
    "The queue does not run the hub's jobs, so actions wait. The hub's log has the cause.",
    '队列没有执行中枢的任务，操作将等待。原因见中枢日志。',
  ],
  'redis-unusable': [
    'Cannot use Redis at {address} ({cause}). {remedy}',
    '无法使用 Redis {address}（{cause}）。{remedy}',
  ],
  'redis-url-invalid': [
    'queue.redis_url is not an address of Redis. Write it like redis://:PASSWORD@HOST:6379/0, with commas between several hosts, and with / ? # % in a password as %2F %3F %23 %25.',
    'queue.redis_url 不是 Redis 地址。应形如 redis://:PASSWORD@HOST:6379/0，多个主机用逗号分隔，密码中的 / ? # % 写作 %2F %3F %23 %25。',
  ],
  'redis-not-a-group': [
    'queue.redis_url names several hosts, but {address} is neither a Sentinel nor part of a Cluster. Name only the primary, or its Sentinels.',
    'queue.redis_url 列出了多个主机，但 {address} 既不是 Sentinel，也不属于 Cluster。请只写主节点，或写它的 Sentinel。',
  ],
  'redis-which-master': [
    'The Sentinel at {address} watches: {names}. End queue.redis_url with ?master=NAME to choose one of them.',
    '{address} 上的 Sentinel 监视的是：{names}。请在 queue.redis_url 末尾加上 ?master=NAME 选择其一。',
  ],
} as const;
