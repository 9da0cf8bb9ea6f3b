import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { HostInfo } from '#protocol';
import { AcpClient, Rig, until, type Ran } from '../rig/index.js';
import { freePort } from '../rig/sandbox.js';

let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

const oneLineFailure = (message: RegExp): Ran => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^agentmesh: .*${message.source}.*\\n$`)),
});

it('comes up with no configuration, and again on another port as the same host', async () => {
  const account = rig.account('solo');
  for (const port of [await freePort(), await freePort()]) {
    const up = account.start(['up', '--port', String(port)]);
    await up.printed(/agentmesh list/);
    await until(
      async () => (await account.json<HostInfo[]>('hosts', 'list'))[0]?.status === 'online',
    );
    expect(await account.json('hosts', 'list')).toHaveLength(1);
    expect(await account.json('whoami')).toMatchObject({
      role: 'admin',
      url: `http://127.0.0.1:${port}`,
    });
    expect(await account.run(['hub', '--port', '0'])).toEqual(oneLineFailure(/already running/));
    expect(await account.run(['host'])).toEqual(oneLineFailure(/already running/));
    expect(await up.stop('SIGINT')).toBe(0);
  }
  expect(await account.run(['list'])).toEqual(oneLineFailure(/No hub is running.*agentmesh up/));
});

it.each([
  ['read nothing', /No session matches "nothing"/],
  ['read ..', /names nothing/],
  ['read x --last 501', /from 1 to 500/],
  ['list --host nowhere', /no host nowhere/],
  ['lst', /Did you mean .*list/],
  ['users add x --role boss', /viewer, operator, admin/],
  ['config set hub.prot 1', /Did you mean hub\.port/],
  ['config set hub.port high', /hub\.port is wrong/],
  ['host', /has not joined a hub/],
  ['host --join localhost:8787 --token x', /is not a hub address/],
  ['login http://hub.example.com --token x', /unencrypted/],
])('gives `%s` one line with the cause', async (command, message) => {
  expect(await rig.admin.run(command.split(' '))).toEqual(oneLineFailure(message));
});

it.each([
  ['hub.prot = 1', /Did you mean hub\.port/],
  ['hub.listen = "0.0.0.0"', /hub\.tls_cert/],
  ['hub.tls_cert = "/nowhere.pem"', /certificate cannot be used/],
  ['queue.redis_url = "redis://:secret@127.0.0.1:1"', /Cannot use Redis at 127\.0\.0\.1:1 /],
])('does not start a hub with %s', async (setting, message) => {
  const account = rig.account('misconfigured');
  account.write('.agentmesh/config.toml', setting);
  expect(await account.run(['hub', '--port', '0'])).toEqual(oneLineFailure(message));
});

it('names a taken port, a bad token and a hub that is down', async () => {
  const account = rig.account('client');
  const down = `http://127.0.0.1:${await freePort()}`;
  const list = (env: Record<string, string>) => account.run(['list'], { env });
  expect(await account.run(['hub', '--port', new URL(rig.url).port])).toEqual(
    oneLineFailure(/already in use.*--port/),
  );
  expect(await list({ AGENTMESH_URL: rig.url, AGENTMESH_TOKEN: 'wrong' })).toEqual(
    oneLineFailure(/does not accept this token/),
  );
  expect(await list({ AGENTMESH_URL: down, AGENTMESH_TOKEN: 'x' })).toEqual(
    oneLineFailure(/Cannot reach the hub.*ECONNREFUSED/),
  );
  expect(await rig.admin.run(['list'], { env: { AGENTMESH_URL: down } })).toEqual(
    oneLineFailure(/AGENTMESH_TOKEN/),
  );

  const bridge = await new AcpClient(
    account.start(['acp'], { AGENTMESH_URL: down, AGENTMESH_TOKEN: 'x' }),
  ).open();
  expect(await bridge.from('ann', 'list')).toMatch(/Cannot reach the hub/);
});

it('logs in and out, and masks secrets', async () => {
  const { token } = await rig.admin.json<{ token: string }>(
    'users',
    'add',
    'Ann',
    '--role',
    'viewer',
    '--link',
    'feishu:ou_A',
  );
  const account = rig.account('laptop');
  await account.ok('login', `${rig.url}/`, '--token', token);
  expect(await account.json('whoami')).toMatchObject({ name: 'ann', links: ['feishu:ou_A'] });
  await account.ok('logout');
  expect((await account.run(['whoami'])).code).toBe(1);

  await account.ok('config', 'set', 'queue.redis_url', 'redis://:hunter2@localhost');
  expect(
    (await account.ok('config', 'list')) + (await account.ok('config', 'get', 'queue.redis_url')),
  ).not.toContain('hunter2');
});

it('serves clients and hosts over TLS, and only those that trust its certificate', async () => {
  const account = rig.account('tls');
  const [cert, key] = [join(account.home, 'cert.pem'), join(account.home, 'key.pem')];
  const subject = ['-subj', '/CN=hub', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-out', cert, '-keyout', key, ...subject],
    { stdio: 'pipe' },
  );
  account.write('.agentmesh/config.toml', `[hub]\ntls_cert = "${cert}"\ntls_key = "${key}"`);
  const env = { NODE_EXTRA_CA_CERTS: cert };
  await account.start(['up', '--port', '0'], env).printed(/is up at https:/);
  expect((await account.run(['hosts', 'list'], { env })).stdout).toContain('online');
  expect(await account.run(['hosts', 'list'])).toEqual(oneLineFailure(/SELF_SIGNED/));
});
