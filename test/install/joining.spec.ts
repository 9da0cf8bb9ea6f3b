// A hub on the network, and another machine: a second network namespace with two Unix users in it.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import type { HostInfo, Invitation, Session } from '#protocol';
import { Account, Daemon, TranscriptWriter, until } from '../rig/index.js';
import { sandbox } from '../rig/sandbox.js';

const HUB = '10.77.0.1';
const hub = new Account('hub');
const machine = new Daemon(spawn('unshare', ['--net', 'sh', '-c', 'echo ready; exec cat']));
const ip = (line: string, where: string[] = []) =>
  execFileSync('env', [...where, 'ip', ...line.split(' ')]);
const there = ['nsenter', `--net=/proc/${machine.pid}/ns/net`];

/** Has Node and npm, and no agentmesh. Its npm has a cache in place of a registry. */
class User {
  readonly account: Account;

  constructor(
    name: string,
    private readonly uid: number,
  ) {
    this.account = new Account(name, { npm_config_offline: 'true' });
    execFileSync('rm', [join(this.account.home, 'bin/agentmesh')]);
    execFileSync('cp', ['-a', join(sandbox(), 'cache'), join(this.account.home, '.npm')]);
    this.account.env.PATH = `${this.account.home}/.local/bin:${this.account.env.PATH}`;
    this.own();
  }

  own() {
    execFileSync('chown', ['-hR', `${this.uid}:${this.uid}`, this.account.home]);
  }

  start(line: string, input?: string) {
    const [command, ...args] = [
      ...there,
      'setpriv',
      `--reuid=${this.uid}`,
      `--regid=${this.uid}`,
      '--clear-groups',
      'sh',
      '-c',
      line,
    ];
    const daemon = this.account.spawn(command, args);
    if (input !== undefined) daemon.child.stdin!.end(input);
    return daemon;
  }

  async run(line: string, input = '') {
    const daemon = this.start(line, input);
    return { code: await daemon.exited, output: daemon.output };
  }

  /** A live session, as far as anybody can tell from its files and its process. */
  async session(prompt: string) {
    const { pid } = this.start('exec cat');
    const transcript = new TranscriptWriter(
      join(this.account.home, '.claude'),
      this.account.home,
    ).prompt(prompt);
    const entry = {
      pid,
      sessionId: transcript.sessionId,
      cwd: this.account.home,
      startedAt: Date.now(),
      status: 'idle',
    };
    this.account.write(`.claude/sessions/${pid}.json`, JSON.stringify(entry));
    this.own();
  }
}

const [ann, bob] = [new User('ann', 60_001), new User('bob', 60_002)];
const invite = (name: string, ...flags: string[]) =>
  hub.json<Invitation>('hosts', 'invite', name, ...flags);
const statuses = async () =>
  (await hub.json<HostInfo[]>('hosts', 'list')).map(({ name, status }) => `${name} ${status}`);
const serve = async (account: Account, ...flags: string[]) => {
  const daemon = account.spawn(join(sandbox(), 'tarball/bin/agentmesh'), [
    'hub',
    '--bind',
    '0.0.0.0',
    ...flags,
  ]);
  await daemon.printed(/The hub is at/);
  return daemon;
};
let server: Daemon;

beforeAll(async () => {
  await machine.printed(/ready/);
  ip(`link add near type veth peer name far netns ${machine.pid}`);
  for (const line of [`addr add ${HUB}/24 dev near`, 'link set near up']) ip(line);
  for (const line of ['addr add 10.77.0.2/24 dev far', 'link set far up', 'link set lo up'])
    ip(line, there);
  server = await serve(hub, '--port', '8700');
});
afterAll(async () => {
  for (const user of [ann, bob]) await user.run('agentmesh service stop');
  await Promise.all([hub.close(), ann.account.close(), bob.account.close(), machine.stop()]);
});

it('runs nothing that the hash does not vouch for', async () => {
  const { command } = await invite('ann');
  const { code, output } = await ann.run(command.replace(/=="./, '=="!'));
  expect([code, output]).toEqual([1, expect.stringContaining('not from that hub')]);
  expect(existsSync(join(ann.account.home, '.local'))).toBe(false);
});

it('joins with one pasted command, which outlives a restart of the hub and works once', async () => {
  for (const [name, user] of Object.entries({ ann, bob })) {
    const { token } = await hub.json<{ token: string }>('users', 'add', name, '--role', 'operator');
    const { command, url, isLoopback } = await invite(name, '--owner', name);
    expect([url, isLoopback]).toEqual([`https://${HUB}:8700`, false]);
    await server.stop();
    server = await serve(hub, '--port', '8700');

    await user.session(`secret of ${name}`);
    expect(await user.run(command, 'y\n\n')).toEqual({
      code: 0,
      output: expect.stringMatching(/the hook is in[^]*host service \(detached\) is running/),
    });
    const installed = join(user.account.home, '.local/lib/node_modules/agentmesh');
    for (const file of ['LICENSE', 'dist/THIRD-PARTY-NOTICES.txt', 'dist/agentmesh.cdx.json'])
      expect(readFileSync(join(installed, file), 'utf8')).toBe(
        readFileSync(join(sandbox(), 'tarball/lib/node_modules/agentmesh', file), 'utf8'),
      );
    expect((await user.run(command)).output).toMatch(/used, expired/);
    expect((await user.run(`agentmesh login ${url} --token ${token}`)).code).toBe(0);
  }
  await until(async () => (await statuses()).join() === 'ann online,bob online');
}, 120_000);

it('keeps two accounts on one machine apart', async () => {
  const tasks = (sessions: Session[]) =>
    sessions.map(({ host, task }) => `${host}: ${task}`).sort();
  await until(async () => (await hub.json<Session[]>('list', '--status', 'idle')).length === 2);
  expect(tasks(await hub.json('list', '--all'))).toEqual([
    'ann: secret of ann',
    'bob: secret of bob',
  ]);
  expect(tasks(JSON.parse((await bob.run('agentmesh list --all --json')).output))).toEqual([
    'bob: secret of bob',
  ]);

  // With her home as open as many are, what agentmesh keeps there is still hers alone.
  execFileSync('chmod', ['755', ann.account.home]);
  const { output } = await bob.run(
    `grep -r am_ ${ann.account.home}/.agentmesh; cat /proc/[0-9]*/cmdline; AGENTMESH_HOME=${ann.account.home}/.agentmesh agentmesh list`,
  );
  expect(output).toMatch(/Permission denied/);
  expect(output).not.toMatch(/am_(host|person)_|secret of ann/);
});

it('upgrades a host in place', async () => {
  expect((await ann.run((await invite('ann', '--again')).command, 'n\ny\n')).code).toBe(0);
  expect(await hub.json('hosts', 'list')).toMatchObject([
    { name: 'ann', owner: 'ann', status: 'online' },
    {},
  ]);
});

it('sends nothing readable, and nothing at all to another certificate or over plain HTTP', async () => {
  let seen = '';
  let port = 8700;
  const tap = createServer((near) => {
    near.on('data', (bytes) => (seen += bytes.toString('latin1'))).on('error', () => {});
    near
      .pipe(
        connect(port, '127.0.0.1')
          .on('data', (bytes) => (seen += bytes.toString('latin1')))
          .on('error', () => {}),
      )
      .pipe(near);
  }).listen(8701);
  const { token } = JSON.parse(
    readFileSync(join(ann.account.home, '.agentmesh/login.json'), 'utf8'),
  );
  const list = async (url: string, given = token) =>
    (await ann.run(`AGENTMESH_URL=${url} AGENTMESH_TOKEN=${given} agentmesh list`)).output;

  expect(await list(`https://${HUB}:8701`)).toContain('secret of ann');
  expect(seen).not.toMatch(/^$|secret of|am_person/);
  expect(await list(`http://${HUB}:8701`)).toMatch(/unencrypted/);
  expect(await list(`https://${HUB}:8700`, token.split('.')[0])).toMatch(
    /not trusted.*get a new token/,
  );

  const other = new Account('other');
  await serve(other, '--port', String((port = 8702)));
  expect(await list(`https://${HUB}:8701`)).toMatch(
    /does not have the certificate that this token names/,
  );
  await other.close();
  tap.close();
});

it('serves plain HTTP once it is told that the network encrypts', async () => {
  const plain = new Account('plain');
  await serve(plain, '--port', '8703', '--encrypted-by', 'network');
  const { url, token } = await plain.json<Invitation>('hosts', 'invite', 'far');
  expect(url).toBe(`http://${HUB}:8703`);
  await ann
    .start(`AGENTMESH_HOME=$HOME/second exec agentmesh host --join ${url} --token ${token}`)
    .printed(/Connected to/);
  await plain.close();
});
