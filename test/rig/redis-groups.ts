import { RedisServer } from './redis-server.js';
import { freePort } from './sandbox.js';
import { until } from './until.js';

export interface RedisGroup {
  /** Those that a client is told of. */
  readonly entrances: RedisServer[];
  readonly all: RedisServer[];
  /** The primary that has keys. */
  readonly inUse: () => RedisServer;
}

export const REDIS_PASSWORD = 'p@ss/word';
const GUARDED = [`requirepass ${REDIS_PASSWORD}`, `masterauth ${REDIS_PASSWORD}`];

/** Three primaries, each with a replica. */
export async function startCluster(): Promise<RedisGroup> {
  const all: RedisServer[] = [];
  const settings = [...GUARDED, 'cluster-enabled yes', 'cluster-node-timeout 1500'];
  while (all.length < 6)
    all.push(await RedisServer.start(...settings, `cluster-port ${await freePort()}`));
  const addresses = all.map(({ address }) => address);
  all[0]!.cli('--cluster', 'create', ...addresses, '--cluster-replicas', '1', '--cluster-yes');
  await until(() => all.every((each) => each.cli('cluster', 'info').includes('cluster_state:ok')));
  await until(() => all.every(isInStep));
  return { entrances: all, all, inUse: () => primaryWithKeys(all) };
}

/** A primary, its replica, and one Sentinel that asks for no password. */
export async function startSentinel(): Promise<RedisGroup> {
  const primary = await RedisServer.start(...GUARDED);
  const replica = await RedisServer.start(...GUARDED, `replicaof 127.0.0.1 ${primary.port}`);
  await until(() => isInStep(replica));
  const sentinel = await RedisServer.start(
    `sentinel monitor main 127.0.0.1 ${primary.port} 1`,
    `sentinel auth-pass main ${REDIS_PASSWORD}`,
    'sentinel down-after-milliseconds main 1500',
    'sentinel failover-timeout main 3000',
  );
  await until(() =>
    sentinel.cli('sentinel', 'replicas', 'main').includes('master-link-status\nok'),
  );
  const servers = [primary, replica];
  return {
    entrances: [sentinel],
    all: [...servers, sentinel],
    inUse: () => primaryWithKeys(servers),
  };
}

function isInStep(server: RedisServer): boolean {
  return /role:master[^]*state=online|master_link_status:up/.test(
    server.cli('info', 'replication'),
  );
}

function primaryWithKeys(servers: RedisServer[]): RedisServer {
  return servers.find((each) => /role:master[^]*:keys=/.test(each.cli('info')))!;
}
