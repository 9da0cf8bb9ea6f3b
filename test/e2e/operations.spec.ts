import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { io } from 'socket.io-client';
import { PROTOCOL_VERSION, VERSION, type Proposal } from '#protocol';
import { Database } from '#sqlite';
import { MIGRATIONS } from '../../apps/hub/src/core/store/migrations.js';
import { RawClient, RedisServer, Rig, until, type Box, type ClaudeWorker } from '../rig/index.js';
import { freePort } from '../rig/sandbox.js';

let rig: Rig;
let box: Box;
let worker: ClaudeWorker;
const storePath = () => join(rig.admin.home, '.agentmesh/hub/hub.db');

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
  worker = await box.claude();
  await rig.session(worker.id, { status: 'idle' });
});
afterAll(() => rig.close());

async function whileStopped(work: () => unknown) {
  expect(await rig.hub.stop()).toBe(0);
  await work();
  await rig.startHub();
  await rig.hostIs('box', 'online');
}

/** A confirmed send that waits, and the function that lets the session become idle. */
async function waitingSend(text: string, api = rig.api) {
  await worker.prompt(`HOLD ${text}`, 'busy');
  await rig.session(worker.id, { status: 'busy' });
  const proposal = await rig.send(worker.id, `SAY ${text}`, api);
  await rig.step(proposal, 'wait-busy');
  const release = async () => {
    rig.model.release(text);
    await rig.session(worker.id, { status: 'idle' });
  };
  return { proposal, release };
}

it('logs JSON lines, with no token and no words of a session', async () => {
  await rig.step(await rig.send(worker.id, 'SAY confidential'));
  await rig.hub.printed(/An action ended/);
  const output = rig.hub.output + box.agent.output;
  expect(output.match(/^\{.*/gm)!.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({
      level: 'info',
      part: 'hub',
      kind: 'send',
      state: 'done',
      host: 'box',
    }),
  );
  expect(output).not.toMatch(/confidential|am_[a-z]+_/);
});

it('gives metrics only to a token that is for them, and which opens nothing else', async () => {
  const { token } = await rig.admin.json<{ token: string }>('tokens', 'create', '--for', 'metrics');
  const get = (path: string, given = '') =>
    fetch(rig.url + path, { headers: { authorization: `Bearer ${given}` } });
  expect([(await get('/metrics')).status, (await get('/api/sessions', token)).status]).toEqual([
    401, 403,
  ]);
  expect((await (await get('/metrics', token)).text()).split('\n')).toEqual(
    expect.arrayContaining([
      'agentmesh_hosts{status="online"} 1',
      'agentmesh_actions{kind="send",state="done"} 1',
      'agentmesh_queue_up{backend="sqlite"} 1',
    ]),
  );
});

it('voids what a token had proposed and confirmed when it is revoked, and closes its socket', async () => {
  const { id, token } = await rig.api.call<{ id: string; token: string }>('POST', 'tokens', {
    kind: 'person',
  });
  const leaked = new RawClient({ url: rig.url, token });
  const socket = await rig.socket(leaked.credentials);
  const { proposal, release } = await waitingSend('leaked', leaked);
  const pending = await leaked.call<Proposal>('POST', `sessions/${worker.id}/exit`);

  await rig.admin.ok('tokens', 'revoke', id);
  expect(await rig.step(proposal)).toMatchObject({
    state: 'failed',
    reason: { key: 'access-lost' },
  });
  expect(await rig.api.get(`proposals/${pending.id}`)).toMatchObject({ state: 'cancelled' });
  await until(() => socket.disconnected);
  await release();
  expect(worker.prompts).not.toContain('SAY leaked');
});

it('stops looking at new tokens from an address that keeps guessing, but not at those it knows', async () => {
  const [known, unseen] = [await rig.addPerson('known'), await rig.addPerson('unseen')];
  const status = async (token: string, from = '192.0.2.1') =>
    (
      await fetch(`${rig.url}/api/me`, {
        headers: { authorization: `Bearer ${token}`, 'x-forwarded-for': from },
      })
    ).status;
  expect(await status(known.api.credentials.token)).toBe(200);
  for (let guess = 0; guess < 30; guess++) expect(await status(`wrong${guess}`)).toBe(401);
  expect([
    await status('wrong'),
    await status(unseen.api.credentials.token),
    await status(known.api.credentials.token),
    await status(unseen.api.credentials.token, '192.0.2.2'),
  ]).toEqual([429, 429, 200, 200]);
});

it('stops looking at link codes from a sender who keeps guessing', async () => {
  const { code } = await rig.admin.json<{ code: string }>('users', 'link', 'known');
  const chat = await rig.chat();
  for (let guess = 0; guess < 5; guess++)
    expect(await chat.from('eve', `link a2345678b${guess}`)).not.toMatch(/Too many/);
  expect(await chat.from('eve', `link ${code}`)).toMatch(/Too many/);
  expect(await chat.from('kim', `link ${code}`)).toMatch(/known/);
});

it.each([
  [PROTOCOL_VERSION - 1, /Upgrade agentmesh on this machine/, /box speaks protocol.*Upgrade it/],
  [PROTOCOL_VERSION + 1, /Upgrade agentmesh on the hub/, /box speaks protocol.*Upgrade this hub/],
])(
  'tells both sides which to upgrade when a host speaks protocol %d',
  async (protocol, told, logged) => {
    const { token } = JSON.parse(
      readFileSync(join(box.home, '.agentmesh/host/enrolment.json'), 'utf8'),
    );
    const socket = io(`${rig.url}/hosts`, {
      auth: { token, protocol },
      transports: ['websocket'],
      forceNew: true,
    });
    expect(
      (await new Promise<Error>((resolve) => socket.on('connect_error', resolve))).message,
    ).toMatch(told);
    socket.close();
    await rig.hub.printed(logged);
  },
);

it('loses no waiting action in moving to Redis, and reports the state of the queue', async () => {
  const { proposal, release } = await waitingSend('moved');
  const redis = await RedisServer.start();
  await whileStopped(() => rig.admin.ok('config', 'set', 'queue.redis_url', redis.url));
  expect(await rig.api.health()).toEqual({
    status: 'ok',
    version: VERSION,
    protocol: PROTOCOL_VERSION,
    queue: { backend: 'redis', state: 'up' },
  });
  rig.model.release('moved');
  expect(await rig.step(proposal)).toMatchObject({ state: 'done' });
  await release();
  expect(worker.prompts.filter((each) => each === 'SAY moved')).toHaveLength(1);

  await redis.stop();
  await until(async () => (await rig.api.health()).status === 'degraded');
  expect((await rig.admin.run(['doctor'])).stdout).toMatch(/✗ queue.*\n +Start Redis/);
  await whileStopped(() => rig.admin.ok('config', 'unset', 'queue.redis_url'));
});

it('backs up a running hub, and restores it with what was unfinished marked unknown', async () => {
  const { proposal, release } = await waitingSend('once');
  const { path } = await rig.admin.json<{ path: string }>('backup', 'hub.backup');
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect((await rig.admin.run(['backup', path])).stderr).toMatch(/exists already/);
  expect((await rig.admin.run(['restore', path])).stderr).toMatch(/already running/);
  rig.model.release('once');
  await rig.step(proposal, 'done');
  await release();
  await rig.addPerson('later');

  await whileStopped(async () => {
    const before = readFileSync(storePath());
    for (const [wrong, cause] of [
      [rig.admin.write('notes.txt', 'notes'.repeat(999)), 'file is not a database'],
      ['missing', 'it is missing'],
      [storePath(), 'no such table'],
    ] as const)
      expect((await rig.admin.run(['restore', wrong])).stderr).toContain(
        `cannot be read as a backup (${cause}`,
      );
    expect(readFileSync(storePath()).equals(before)).toBe(true);
    await rig.admin.ok('restore', path);
  });
  expect(await rig.step(proposal)).toMatchObject({ state: 'unknown', reason: { key: 'restored' } });
  expect(worker.prompts.filter((each) => each === 'SAY once')).toHaveLength(1);
  expect(await rig.admin.ok('users', 'list')).not.toContain('later');
});

it("brings a hub's certificate and settings to another machine", async () => {
  const [old, fresh, laptop] = [rig.account('old'), rig.account('fresh'), rig.account('laptop')];
  old.write(
    '.agentmesh/config.toml',
    `[hub]\nlisten = "0.0.0.0" # ours\nport = ${await freePort()}`,
  );
  const first = old.start(['hub']);
  await first.printed(/The hub is at/);
  const { token } = await old.json<{ token: string }>('users', 'add', 'ann', '--role', 'viewer');
  await laptop.ok('login', (await old.json<{ url: string }>('whoami')).url, '--token', token);
  const { path } = await old.json<{ path: string }>('backup', 'hub.backup');
  await first.stop();

  await fresh.ok('restore', path);
  await fresh.start(['hub']).printed(/The hub is at/);
  expect(await laptop.ok('whoami')).toMatch(/^ann/);
});

it('forgets old finished proposals and notices, and keeps the audit and what still waits', async () => {
  const finished = await rig.send(worker.id, 'SAY old');
  // Fetching its result would take the notice out of the outbox.
  await rig.session(worker.id, { status: 'idle', reply: 'old' });
  const { proposal, release } = await waitingSend('kept');
  await whileStopped(() => {
    const store = Database.open(storePath(), MIGRATIONS);
    for (const table of ['proposals', 'outbox'])
      expect(store.run(`UPDATE ${table} SET created_at = 0`)).toBeGreaterThan(0);
    store.close();
  });
  await expect(rig.api.get(`proposals/${finished.id}`)).rejects.toThrow(finished.id);
  expect((await rig.admin.run(['chat'], { input: 'pending\n' })).stdout).not.toMatch(
    /Delivered|restored/,
  );
  expect(await rig.admin.ok('audit')).toContain('SAY old');
  rig.model.release('kept');
  await rig.step(proposal, 'done');
  await release();
});

it('refuses a store from a newer version, and leaves it as it was', async () => {
  const account = rig.account('newer');
  const path = account.write('.agentmesh/hub/hub.db', '');
  const store = Database.open(path, [...MIGRATIONS, 'CREATE TABLE future (id)']);
  store.all('PRAGMA wal_checkpoint(TRUNCATE)');
  const before = readFileSync(path);
  for (const command of ['hub --port 0', 'backup copy'])
    expect((await account.run(command.split(' '))).stderr).toMatch(/newer agentmesh/);
  expect(readFileSync(path).equals(before)).toBe(true);
  store.close();
});
