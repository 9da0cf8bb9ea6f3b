export const QUEUE_PHRASES = {
  'redis-unreachable': [
    'Cannot use Redis at {address} ({cause}). Start it, or run `agentmesh config unset queue.redis_url` for the built-in queue.',
    '无法使用 Redis {address}（{cause}）。请启动它，或运行 `agentmesh config unset queue.redis_url` 改用内置队列。',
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
