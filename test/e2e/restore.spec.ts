import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Schedule } from '#features/schedules';
import type { Refusal } from '#phrases';
import type { AuditRecord, HostInfo, PersonInfo, Proposal } from '#protocol';
import { Database } from '#sqlite';
import {
  RawClient,
  RedisServer,
  Rig,
  until,
  type Account,
  type Box,
  type ClaudeWorker,
} from '../rig/index.js';

let rig: Rig;
let redis: RedisServer;
let box: Box;
let worker: ClaudeWorker;
let backups = 0;

beforeAll(async () => {
  redis = await RedisServer.start();
  rig = await Rig.start(`queue.redis_url = "${redis.url}"`);
  box = await rig.addBox('box');
  worker = await box.claude();
  await rig.session(worker.id, { status: 'idle' });
});
afterAll(() => Promise.all([rig.close(), redis.stop()]));

const storeOf = ({ home }: Account) => join(home, '.agentmesh/hub/hub.db');
const typed = (text: string) => worker.prompts.filter((each) => each === text).length;
const backUp = async (account = rig.admin) =>
  (await account.json<{ path: string }>('backup', `${++backups}.backup`)).path;
const people = async () =>
  Object.fromEntries((await rig.api.get<PersonInfo[]>('people')).map((each) => [each.name, each]));
const works = (token: string) =>
  new RawClient({ url: rig.url, token }).get('me').then(Boolean, () => false);
const heard = async () => (await rig.admin.run(['chat'], { input: 'pending\n' })).stdout;

async function restore(path: string, meanwhile?: () => unknown) {
  await rig.hub.stop();
  await meanwhile?.();
  const said = await rig.admin.ok('restore', path);
  await rig.startHub();
  return said;
}

it('runs no schedule again, revives none that was removed, and tells their authors', async () => {
  const schedule = (text: string, when: string) =>
    rig.admin.json<Proposal>('send', worker.id, text, '--when', when, '--yes');
  const [daily, removed] = [
    await schedule('SAY daily', 'in 9 hours'),
    await schedule('SAY no', 'in 9 hours'),
  ];
  // It cannot run until its host is back, so the backup has it as still to come.
  const once = await schedule('SAY once', 'in 0.1 minutes');
  await box.agent.stop();
  const backup = await backUp();
  await box.startAgent();
  await until(() => typed('SAY once'));
  await rig.admin.ok('schedules', 'remove', removed.code);

  const said = await restore(backup);
  const states = (await rig.api.get<Schedule[]>('schedules')).map(({ code, state }) => [
    code,
    state,
  ]);
  expect(Object.fromEntries(states)).toEqual({ [once.code]: 'paused', [daily.code]: 'paused' });
  expect(said).toMatch(/Schedules are paused \(2\)/);
  expect(await heard()).toContain(`schedules resume ${daily.code}`);
  expect((await rig.admin.run(['schedules', 'resume', once.code, '--yes'])).code).toBe(1);
  await rig.admin.ok('schedules', 'resume', daily.code, '--yes');
  await rig.admin.ok('send', worker.id, 'SAY next', '--yes', '--wait');
  expect(typed('SAY once')).toBe(1);
});

it('ends what was pending or confirmed, before the backup or since, and reuses no code', async () => {
  await rig.hostIs('box', 'online');
  const pending = await rig.api.call<Proposal>('POST', `sessions/${worker.id}/send`, {
    text: 'SAY pending',
  });
  const backup = await backUp();
  await rig.step(await rig.api.call<Proposal>('POST', `proposals/${pending.id}/confirm`), 'done');
  const done = await rig.send(worker.id, 'SAY done');
  await rig.step(done, 'done');
  await box.agent.stop();
  const since = await rig.send(worker.id, 'SAY since');

  const generations = () =>
    Database.read(storeOf(rig.admin), (store) =>
      store.all(`SELECT generation FROM tokens WHERE kind = 'host'`),
    );
  const before = generations();
  await restore(backup);
  // Otherwise a copy of the host that was made since the backup would pass for the host.
  expect(generations()).toEqual(before);
  await box.startAgent();
  expect((await rig.admin.run(['confirm', pending.code])).stderr).toMatch(/restored from a backup/);
  expect(await heard()).toMatch(/SAY since.*restored from a backup/);
  expect(await rig.step(since)).toMatchObject({ state: 'unknown' });
  await rig.admin.ok('send', worker.id, 'SAY next', '--yes', '--wait');
  expect([typed('SAY pending'), typed('SAY since')]).toEqual([1, 0]);
  expect(
    Database.read(storeOf(rig.admin), (store) =>
      store.all('SELECT * FROM codes WHERE code = ?', done.code),
    ),
  ).toHaveLength(1);
});

it('keeps every revocation, through a second restore too, and keeps the audit', async () => {
  const first = await backUp();
  const invite = (name: string, more = {}) =>
    rig.api.call<{ token: string }>('POST', 'hosts', { name, ...more });
  const enrol = ({ token }: { token: string }) =>
    new RawClient({ url: rig.url, token }).call<{ token: string }>('POST', 'hosts/join');
  const [gone, demoted, back] = await Promise.all(
    ['gone', 'demoted', 'back'].map((name) => rig.addPerson(name)),
  );
  await rig.addPerson('narrowed');
  await rig.addPerson('granted', 'operator', ['box']);
  await enrol(await invite('sold'));
  await enrol(await invite('orphan', { owner: 'gone' }));
  await enrol(await invite('lent', { owner: 'granted' }));
  const stolen = await enrol(await invite('rekeyed'));
  const used = await invite('late');
  const leaked = await rig.admin.json<{ id: string; token: string }>(
    'tokens',
    'create',
    '--for',
    'person',
  );
  const second = await backUp();

  for (const line of [
    `tokens revoke ${leaked.id}`,
    'hosts revoke sold',
    'hosts set lent --owner back',
    'users remove gone',
    'users set demoted --role viewer',
    'users unlink demoted DingTalk:demoted',
    'users set narrowed --hosts box',
    'users set granted --hosts lent',
    'users set back --role viewer',
    'users set back --role admin',
  ])
    await rig.admin.ok(...line.split(' '));
  const renewed = await enrol(await invite('rekeyed', { again: true }));
  await enrol(used);

  const asHost = ({ token }: { token: string }) =>
    new RawClient({ url: rig.url, token }).get('me').catch(({ reason }: Refusal) => reason.key);
  await restore(second);
  expect([await asHost(stolen), await asHost(renewed)]).toEqual([
    'token-invalid',
    'token-wrong-kind',
  ]);

  await restore(first);
  const said = await restore(second);
  const tokens = [leaked, ...[gone, demoted, back].map((each) => each!.api.credentials)];
  expect(await Promise.all(tokens.map(({ token }) => works(token)))).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect(await people()).toMatchObject({
    demoted: { role: 'viewer', links: [] },
    narrowed: { hosts: ['box'] },
    granted: { hosts: [] },
    back: { role: 'operator', links: ['dingtalk:back'] },
  });
  const { name: admin } = await rig.api.get<PersonInfo>('me');
  const hosts = (await rig.api.get<HostInfo[]>('hosts')).map(({ name, owner }) => [name, owner]);
  expect(Object.fromEntries(hosts)).toEqual({
    box: admin,
    late: admin,
    lent: 'back',
    orphan: admin,
    rekeyed: admin,
  });
  await expect(enrol(used)).rejects.toThrow(/invitation/);
  expect(await asHost(stolen)).toBe('token-invalid');

  expect(said).toMatch(/not brought back: .*host sold/);
  const audit = await rig.admin.json<AuditRecord[]>('audit', '--last', '40');
  expect(audit.filter(({ event }) => event === 'person.removed')).toHaveLength(1);
  expect(audit.findLast(({ event }) => event === 'hub.restored')).toMatchObject({
    person: admin,
    detail: { backup: second },
  });
});

it('keeps the revocations that a damaged store still shows, and says when it shows none', async () => {
  const [kept, lost] = [await rig.addPerson('kept'), await rig.addPerson('lost')];
  const backup = await backUp();
  await rig.admin.ok('users', 'remove', 'kept');
  await restore(backup, () => {
    const sql = `SELECT rootpage FROM sqlite_schema WHERE name = 'codes'`;
    const { rootpage } = Database.read(storeOf(rig.admin), (store) =>
      store.get<{ rootpage: number }>(sql),
    )!;
    const bytes = readFileSync(storeOf(rig.admin));
    writeFileSync(storeOf(rig.admin), bytes.fill('x', (rootpage - 1) * 4096, rootpage * 4096));
  });
  expect(await works(kept.api.credentials.token)).toBe(false);

  expect(await restore(backup, () => writeFileSync(storeOf(rig.admin), ''))).toMatch(
    /may work again/,
  );
  expect(await works(lost.api.credentials.token)).toBe(true);
});

it("does not let a copy on another machine take the hub's jobs", async () => {
  const standby = rig.account('standby');
  await standby.ok('restore', await backUp());
  const prefixes = () => new Set(redis.cli('keys', '*').match(/\{.*\}/g));
  const before = prefixes().size;
  const hub = standby.start(['hub', '--port', '0']);
  await hub.printed(/The hub is at/);
  expect(prefixes().size).toBe(before + 1);
  await hub.stop();
});

it('leaves an admin when the only one in the backup has been removed since', async () => {
  const backup = await backUp();
  const { name } = await rig.api.get<PersonInfo>('me');
  await (await rig.addPerson('heir', 'admin')).account.ok('users', 'remove', name);
  await restore(backup);
  expect(await rig.api.get('me')).toMatchObject({ name: 'heir', role: 'admin' });
  expect(await people()).not.toHaveProperty(name);
});

it("does not leave a revoked host's schedules to the next host of that name", async () => {
  const { id } = await (await rig.addBox('retired')).claude();
  await rig.session(id, { status: 'idle' });
  const later = ['--when', 'in 9 hours', '--yes'];
  const { code } = await rig.admin.json<Proposal>('send', id, 'SAY never', ...later);
  await rig.admin.ok('schedules', 'pause', code);
  const backup = await backUp();
  await rig.admin.ok('hosts', 'revoke', 'retired');
  expect(await heard()).toMatch(/Removed, because retired was revoked/);
  expect(await rig.admin.ok('schedules')).not.toContain(code);
  await restore(backup);
  expect(await rig.admin.ok('schedules')).not.toContain(code);
});

it("keeps the host's own policy under `up`, and its place in the fleet", async () => {
  const both = rig.account('both');
  const run = async (command: string, work: () => Promise<unknown>) => {
    const daemon = both.start([command, '--port', '0']);
    await daemon.printed(/The hub is at|agentmesh is up/);
    await work();
    await daemon.stop();
  };
  both.write(
    '.agentmesh/config.toml',
    '[list]\nended_days = 9 # ours\n\n[host]\nmanage_extensions = true\n',
  );
  let backup = '';
  await run('hub', async () => (backup = await backUp(both)));
  both.write('.agentmesh/config.toml', '[host]\nmode = "read-only"\nexclude = ["~/bin"]\n');
  await run('up', async () => {});

  await both.ok('restore', backup);
  expect(await both.json('config', 'list')).toMatchObject({
    'list.ended_days': 9,
    'host.mode': 'read-only',
    'host.exclude': ['~/bin'],
    'host.manage_extensions': false,
  });
  expect(readFileSync(join(both.home, '.agentmesh/config.toml'), 'utf8')).toContain('# ours');
  await run('up', async () =>
    expect(await both.json('hosts', 'list')).toMatchObject([
      { status: 'online', mode: 'read-only' },
    ]),
  );
});

it("says why `up` is no host on a new machine with the old one's name, and how to make it one", async () => {
  const [former, next] = [rig.account('former'), rig.account('next')];
  const up = async (account: Account, expected: RegExp) => {
    const daemon = account.start(['up', '--port', '0']);
    await daemon.printed(expected);
    await daemon.printed(/agentmesh is up/);
    return daemon;
  };
  former.write('.agentmesh/config.toml', 'host.name = "desk"');
  let daemon = await up(former, /is host desk/);
  const backup = await backUp(former);
  await daemon.stop();

  await next.ok('restore', backup);
  const cause = /already has a host desk, so it runs alone.*revoke that one or set host\.name/s;
  daemon = await up(next, cause);
  expect((await next.run(['doctor'])).stdout).toMatch(cause);
  await next.ok('hosts', 'revoke', 'desk');
  await daemon.stop();

  await up(next, /is host desk/);
  expect(await next.json('hosts', 'list')).toMatchObject([{ name: 'desk', status: 'online' }]);
});
