import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { AuditRecord, Proposal, Session, TokenInfo } from '#protocol';
import { RawClient, Rig, until, type Box, type ClaudeWorker, type Teammate } from '../rig/index.js';

let rig: Rig;
let ann: Teammate;
let mine: Box;
let theirs: Box;
let worker: ClaudeWorker;

beforeAll(async () => {
  rig = await Rig.start('limits.wrong_tokens_per_minute = 1000');
  ann = await rig.addPerson('ann', 'operator', []);
  mine = await rig.addBox('mine', { owner: 'ann' });
  theirs = await rig.addBox('theirs');
  worker = await mine.claude();
  await rig.session(worker.id, { status: 'idle' });
});
afterAll(() => rig.close());

const withToken = (token: string) => new RawClient({ url: rig.url, token });
const tokenFor = async (kind: string) =>
  (await rig.admin.json<{ token: string }>('tokens', 'create', '--for', kind)).token;
const hostToken = (box: Box) =>
  JSON.parse(readFileSync(join(box.home, '.agentmesh/host/enrolment.json'), 'utf8'))
    .token as string;

it('describes inputs and results in the OpenAPI document', async () => {
  const document = JSON.stringify(await rig.api.get('openapi.json'));
  for (const part of [
    '"requestBody"',
    '"maximum":500',
    '"lastSeenAt"',
    '"settled"',
    '"remove-worktree"',
  ])
    expect(document).toContain(part);
});

it('shows a person only the hosts they own or were granted, on every surface', async () => {
  const socket = await rig.socket(ann.api.credentials);
  const heard: string[] = [];
  socket.on('sessions', ({ changed }) => heard.push(...changed.map(({ host }) => host)));
  await socket.emitWithAck('sessions.subscribe', {});
  const secret = await theirs.standIn('secret');
  await rig.session(secret.id);
  await mine.standIn('later');
  await until(() => heard.includes('mine'));

  expect(heard).not.toContain('theirs');
  const seen = [
    await ann.account.ok('list', '--all'),
    await ann.account.ok('hosts', 'list'),
    await ann.account.ok('audit'),
    await (await rig.chat()).from('ann', 'list all'),
  ];
  expect(seen.join()).not.toMatch(/theirs|secret/);
  await expect(ann.api.get(`sessions/${secret.id}/messages`)).rejects.toThrow(/No session matches/);
  expect(await socket.emitWithAck('transcript.follow', { session: secret.id })).toMatchObject({
    ok: false,
  });

  await rig.admin.ok('users', 'set', 'ann', '--hosts', 'theirs');
  expect(await ann.api.get<Session>(`sessions/${secret.id}`)).toMatchObject({ project: 'secret' });
  await rig.admin.ok('users', 'set', 'ann', '--hosts', '');
  await expect(ann.api.get(`sessions/${secret.id}`)).rejects.toThrow(/No session matches/);
});

it('lets a viewer only read, and only an admin manage', async () => {
  const vic = await rig.addPerson('vic', 'viewer');
  await rig.session(worker.id);
  await expect(rig.send(worker.id, 'hello', vic.api)).rejects.toThrow(/needs the operator role/);
  const commands = [
    'users add x --role admin',
    'users set ann --role admin',
    'users link vic',
    'users link ann slack:x',
    'hosts invite x',
    'hosts revoke mine',
    'tokens create --for bridge',
    'tokens create --for person --user vic',
  ];
  for (const command of commands)
    expect((await ann.account.run(command.split(' '))).stderr).toMatch(/needs the admin role/);
});

it('lets only the author confirm, in person', async () => {
  const mcp = withToken(await tokenFor('mcp'));
  const { id } = await mcp.call<Proposal>('POST', `sessions/${worker.id}/send`, {
    text: 'proposed by a program',
  });
  await expect(mcp.call('POST', `proposals/${id}/confirm`)).rejects.toThrow(
    /only read and propose/,
  );
  await expect(mcp.call('POST', 'tokens', { kind: 'person' })).rejects.toThrow(
    /only read and propose/,
  );
  await expect(mcp.call('POST', 'chat', { text: 'yes' })).rejects.toThrow(/needs a token of kind/);
  await expect(
    withToken(await tokenFor('bridge')).call('POST', `proposals/${id}/confirm`),
  ).rejects.toThrow(/needs a token of kind/);
  await expect(ann.api.call('POST', `proposals/${id}/confirm`)).rejects.toThrow(
    /You have no proposal/,
  );
  expect(worker.prompts).toEqual([]);
  expect(await rig.admin.ok('confirm', id)).toMatch(/Delivered/);
});

it('takes an invitation once, and a revoked host leaves with its sessions', async () => {
  const { token } = await rig.admin.json<{ token: string }>('hosts', 'invite', 'Spare');
  const agent = rig.account('spare').start(['host', '--join', rig.url, '--token', token]);
  await rig.hostIs('spare', 'online');
  expect(
    (await rig.account('copy').run(['host', '--join', rig.url, '--token', token])).stderr,
  ).toMatch(/already used/);
  expect((await rig.admin.run(['hosts', 'invite', 'spare'])).stderr).toMatch(/already joined/);
  await rig.admin.ok('hosts', 'revoke', 'spare');
  expect([await agent.exited, agent.output]).toEqual([
    1,
    expect.stringContaining('no longer has this host'),
  ]);
  expect(await rig.admin.ok('hosts', 'list')).not.toContain('spare');
});

it('ends a token, or a person, at once, open sockets included', async () => {
  const [dee, eli] = [await rig.addPerson('dee'), await rig.addPerson('eli')];
  const sockets = [await rig.socket(dee.api.credentials), await rig.socket(eli.api.credentials)];
  await rig.admin.ok(
    'tokens',
    'revoke',
    (await dee.account.json<TokenInfo[]>('tokens', 'list'))[0]!.id,
  );
  await rig.admin.ok('users', 'remove', 'eli');
  await until(() => sockets.every(({ connected }) => !connected));
  for (const { api } of [dee, eli])
    await expect(api.get('me')).rejects.toThrow(/does not accept this token/);
  expect(await (await rig.chat()).from('eli', 'list')).toMatch(/not linked/);
  expect((await rig.admin.json<AuditRecord[]>('audit')).map(({ event }) => event)).toContain(
    'person.removed',
  );
});

it('keeps its last admin', async () => {
  const { name } = await rig.api.get<{ name: string }>('me');
  expect((await rig.admin.run(['users', 'set', name, '--role', 'viewer'])).stderr).toMatch(
    /needs an admin/,
  );
  expect(await rig.api.get('me')).toMatchObject({ role: 'admin' });
});

it('stores tokens hashed, and keeps the files that hold one whole private', () => {
  const hub = join(rig.admin.home, '.agentmesh/hub');
  const stored =
    readdirSync(hub)
      .map((name) => readFileSync(join(hub, name), 'latin1'))
      .join() + rig.hub.output;
  for (const token of [ann.api.credentials.token, hostToken(mine)])
    expect(stored).not.toContain(token);
  const files = [
    join(hub, 'local-access.json'),
    join(hub, 'hub.db'),
    join(mine.home, '.agentmesh/host/enrolment.json'),
  ];
  expect(files.map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
});

it.each([
  ['sessions/x/send', '{"text":7}', 400, /text must be a string/],
  ['sessions/x/send', '{"text":"a","yes":true}', 400, /yes should not exist/],
  ['sessions/x/send', '{"text":', 400, /JSON/],
  ['sessions/x/send', undefined, 400, /text must be/],
  ['sessions/x/send', '{"text":"a"}', 404, /No session matches/],
  ['sessions/x/send', `{"text":"${'长'.repeat(30_000)}"}`, 413, /64 KB/],
  ['people', '{"name":"a b","role":"viewer"}', 400, /name must be up to 40/],
  ['people', '{"name":"z","role":"viewer","hosts":["nowhere"]}', 404, /no host nowhere/],
])('refuses bad input to %s (%#)', async (path, body, status, message) => {
  const headers = {
    authorization: `Bearer ${rig.api.credentials.token}`,
    'content-type': 'application/json',
  };
  const response = await fetch(`${rig.url}/api/${path}`, { method: 'POST', headers, body });
  expect([response.status, await response.json()]).toMatchObject([
    status,
    { message: expect.stringMatching(message) },
  ]);
});
