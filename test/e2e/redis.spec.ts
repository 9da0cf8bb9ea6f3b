import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import type { ScheduleRun } from '#features/schedules';
import type { Proposal } from '#protocol';
import { Database } from '#sqlite';
import { RedisServer, Rig, until, type Box, type ClaudeWorker } from '../rig/index.js';
import { REDIS_PASSWORD, startCluster, startSentinel } from '../rig/redis-groups.js';
import { freePort } from '../rig/sandbox.js';

let rig: Rig;
let box: Box;
let worker: ClaudeWorker;
const servers: RedisServer[] = [];

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
  worker = await box.claude();
  await rig.session(worker.id, { status: 'idle' });
});
afterEach(() => Promise.all(servers.splice(0).map((server) => server.stop())));
afterAll(() => rig.close());

async function start(...settings: string[]) {
  servers.push(await RedisServer.start(...settings));
  return servers.at(-1)!;
}

async function moveTo(url: string) {
  expect(await rig.hub.stop()).toBe(0);
  await rig.admin.ok('config', 'set', 'queue.redis_url', url);
  await rig.startHub();
  await rig.hostIs('box', 'online');
}

async function deliveredOnce(proposal: Proposal) {
  expect(await rig.step(proposal)).toMatchObject({ state: 'done' });
  const { text } = proposal.steps[0]!.action as { text: string };
  expect(worker.prompts.filter((each) => each === text)).toHaveLength(1);
}

const problemIs = (key?: string) =>
  until(async () => (await rig.api.health()).queue.problem?.key === key);

it.each([
  ['full', 'maxmemory 1', 'maxmemory 0', 'redis-full', 'wait-queue-full', /out of memory/],
  [
    'a replica',
    'replicaof 127.0.0.1 1',
    'replicaof no one',
    'redis-read-only',
    'wait-queue',
    /replica/,
  ],
  [
    'strict',
    'acl setuser default -@scripting',
    'acl setuser default +@all',
    'redis-denied',
    'wait-queue',
    /refuses/,
  ],
])(
  'says so while Redis is %s, and then goes on',
  async (name, spoil, mend, problem, reason, told) => {
    const redis = await start();
    const command = (line: string) =>
      redis.cli(...line.replace(/^max/, 'config set max').split(' '));
    await moveTo(redis.url);
    command(spoil);
    const proposal = await rig.send(worker.id, `SAY despite ${name}`);
    await rig.step(proposal, reason);
    await problemIs(problem);
    expect(await rig.api.health()).toMatchObject({ status: 'degraded', queue: { state: 'down' } });
    expect(/✗ queue.*/.exec((await rig.admin.run(['doctor'])).stdout)?.[0]).toMatch(told);

    command(mend);
    await deliveredOnce(proposal);
    await problemIs(undefined);
  },
);

it('notices a Redis that is full or has hung while nothing is being sent', async () => {
  const redis = await start('maxmemory 1');
  await moveTo(redis.url);
  expect((await rig.api.health()).queue).toMatchObject({ problem: { key: 'redis-full' } });
  redis.cli('config', 'set', 'maxmemory', '0');
  await problemIs(undefined);
  redis.freeze();
  await until(async () => (await rig.api.health()).status === 'degraded');
  redis.thaw();
  await problemIs(undefined);
});

it('runs a schedule whose job Redis has half evicted', async () => {
  const redis = await start('maxmemory-policy allkeys-lru');
  await moveTo(redis.url);
  const soon = ['--when', 'in 0.1 minutes', '--yes'];
  const { code } = await rig.admin.json<Proposal>('send', worker.id, 'SAY evicted', ...soon);
  const delayed = await until(() => redis.cli('keys', '*schedules:delayed'));
  redis.cli('del', delayed);
  redis.cli('hset', delayed.replace('delayed', `${code}-review`), 'name', 'job');
  const run = await until(
    async () => (await rig.api.get<ScheduleRun[]>(`schedules/${code}/runs`))[0]?.proposal,
  );
  await deliveredOnce(run);
  expect(rig.hub.output).not.toMatch(/Eviction policy/);
});

it('neither loses nor doubles an action that 0.1.0 left queued under its own prefix', async () => {
  const redis = await start();
  await box.agent.stop();
  const proposal = await rig.send(worker.id, 'SAY upgraded');
  const { hub, id } = Database.read(`${rig.admin.home}/.agentmesh/hub/hub.db`, (store) =>
    store.get<{ hub: string; id: string }>(
      'SELECT hub.id AS hub, actions.id FROM hub, actions WHERE proposal_id = ?',
      proposal.id,
    ),
  )!;
  const connection = new Redis(redis.url);
  const former = new Queue('actions', { connection, prefix: `agentmesh-${hub}` });
  await former.add('job', { id });
  await former.close();
  connection.disconnect();

  await Promise.all([moveTo(redis.url), rig.hub.exited.then(() => box.startAgent())]);
  await deliveredOnce(proposal);
  expect(redis.cli('llen', `agentmesh-${hub}:actions:wait`)).toBe('1');
});

it.each([
  ['a Cluster', startCluster, ''],
  ['Sentinels', startSentinel, '/3'],
])('works with %s, through a failover', async (name, startGroup, database) => {
  const { all, entrances, inUse } = await startGroup();
  servers.push(...all);
  // The first host is down, as any one of them may be.
  const hosts = ['127.0.0.1:1', ...entrances.map(({ address }) => address)].join();
  await moveTo(`redis://:${encodeURIComponent(REDIS_PASSWORD)}@${hosts}${database}`);
  await deliveredOnce(await rig.send(worker.id, `SAY before ${name}`));
  const primary = inUse();
  expect(primary.cli('info', 'keyspace').match(/db\d+/g)).toEqual([`db${database.at(-1) ?? 0}`]);

  await primary.stop();
  await deliveredOnce(await rig.send(worker.id, `SAY after ${name}`));
  await problemIs(undefined);
});

it('does not start with an address that cannot work, and says why without the password', async () => {
  const plain = await start('requirepass secret');
  const replica = await start('replicaof 127.0.0.1 1');
  const node = await start('cluster-enabled yes', `cluster-port ${await freePort()}`);
  const sentinel = await start(
    'requirepass other',
    ...['one', 'two'].map((name) => `sentinel monitor ${name} 127.0.0.1 ${plain.port} 1`),
  );
  const guarded = `redis://:secret@${sentinel.address}?sentinel_password=other`;
  const account = rig.account('misconfigured');
  for (const [url, message] of [
    [`redis://:secret@${plain.address}/99`, /no database of that number/],
    [`redis://:secret@${plain.address}/one`, /Write it like/],
    [`redis://:secret#1@${plain.address}`, /%23/],
    [`redis://:secret2@${plain.address}`, /refuses the hub's user or password/],
    [plain.url, /refuses the hub's user or password/],
    [replica.url, /read-only replica/],
    [`${replica.url},127.0.0.1:1`, /neither a Sentinel nor part of a Cluster/],
    [`${node.url}/1`, /a Cluster has only 0/],
    [node.url, /Cannot use Redis at .*Cluster is not ready/],
    [guarded, /watches: (one, two|two, one)\. .*\?master=NAME/],
    [`${guarded}&master=three`, /\?master=NAME/],
  ] as const) {
    const { code, stderr } = await account.run(['hub', '--port', '0'], {
      env: { AGENTMESH_QUEUE_REDIS_URL: url },
    });
    expect([url, code, stderr]).toEqual([url, 1, expect.stringMatching(message)]);
    expect(stderr).not.toContain('secret');
  }
  const env = { AGENTMESH_QUEUE_REDIS_URL: `${guarded}&master=two` };
  await account.start(['hub', '--port', '0'], env).printed(/The hub is at/);
  expect(plain.cli('keys', '*')).toContain('agentmesh');
});
