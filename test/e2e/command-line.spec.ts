import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HostInfo } from '#protocol';
import { AcpClient, Rig, until, type Ran } from '../rig/index.js';
import { AGENTMESH, freePort } from '../rig/sandbox.js';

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
  await account.start(['up', '--port', '0']).printed(/is up at https:/);
  expect(await account.ok('hosts', 'list')).toContain('online');
  const { url, token } = await account.json<{ url: string; token: string }>(
    'users',
    'add',
    'ann',
    '--role',
    'viewer',
  );
  const login = (env = {}) => rig.account('laptop').run(['login', url, '--token', token], { env });
  expect((await login({ NODE_EXTRA_CA_CERTS: cert })).code).toBe(0);
  expect(await login()).toEqual(oneLineFailure(/SELF_SIGNED/));
});

it('serves the network over TLS of its own, to its own host too', async () => {
  const account = rig.account('bound');
  await account.start(['up', '--bind', '0.0.0.0', '--port', '0']).printed(/is up at https:/);
  expect(await account.ok('hosts', 'list')).toContain('online');
});

it('says how to reach a hub that is only on loopback', async () => {
  expect(await rig.admin.ok('hosts', 'invite', 'far')).toMatch(
    /ssh -N -R[^]*hub\.listen[^]*hub\.public_url/,
  );
});

it('keeps a list live in a terminal', async () => {
  const box = await rig.addBox('watched');
  const credentials = Object.entries({
    AGENTMESH_URL: rig.url,
    AGENTMESH_TOKEN: rig.api.credentials.token,
  });
  box.tmux([
    'new-session',
    '-d',
    '-x',
    '120',
    ...credentials.flatMap((each) => ['-e', each.join('=')]),
    'agentmesh list --watch; echo left $?; cat',
  ]);
  const screen = () => box.tmux(['capture-pane', '-p']);
  const shows = (pattern: RegExp) => until(() => pattern.test(screen()), { context: screen });
  await shows(/Live/);
  const { register } = await box.standIn('shop');
  await shows(/shop +idle/);
  register({ status: 'busy' });
  await shows(/shop +busy/);
  process.kill(
    Number(execFileSync('pgrep', ['-P', box.tmux(['display', '-p', '#{pane_pid}']).trim()])),
    'SIGINT',
  );
  await shows(/left/);
  expect(screen().trim()).toBe('left 0');
});

it('keeps the heavy libraries out of what every command loads', () => {
  const heavy = /secretlint|ZodError|NestFactory|class-validator|UND_ERR/i;
  expect(heavy.exec(readFileSync(AGENTMESH, 'utf8'))?.[0]).toBeUndefined();
});
