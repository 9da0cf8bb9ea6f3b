import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Preset } from '#features/presets';
import type { AuditRecord, HostInfo, Invitation, Proposal, TokenInfo } from '#protocol';
import { Database } from '#sqlite';
import { CuttableLink, Rig, TmuxTap, until, type Account, type Box } from '../rig/index.js';

let rig: Rig;
beforeAll(async () => {
  rig = await Rig.start();
});
afterAll(() => rig.close());

const events = async (api = rig.api, query = {}) =>
  (await api.get<AuditRecord[]>('audit', query)).map(({ event }) => event);

describe('a copy of a host', () => {
  /** Everything that a cloned disk would have. */
  function cloneOf(box: Box): Account {
    const clone = rig.account('clone');
    cpSync(join(box.home, '.agentmesh'), join(clone.home, '.agentmesh'), {
      recursive: true,
      filter: (path) => !/\/socket$|index\.db|\.json\.\d+$/.test(path),
    });
    return clone;
  }
  async function joiningAgain(name: string): Promise<string[]> {
    const { token } = await rig.api.call<Invitation>('POST', 'hosts', { name, again: true });
    return ['--join', rig.url, '--token', token];
  }
  const refused = { code: 1, stderr: expect.stringMatching(/is a copy of host/) };

  it('is refused, and the owner is told once, however often its service restarts it', async () => {
    const ann = await rig.addPerson('ann', 'operator', []);
    const box = await rig.addBox('vm', { owner: 'ann' });
    const clone = cloneOf(box);
    expect(await clone.run(['host'])).toMatchObject(refused);
    expect(await clone.run(['host'])).toMatchObject(refused);
    expect((await clone.run(['doctor'])).stdout).toMatch(/✗ host +This is a copy.*\n.*--again/);
    expect((await clone.run(['health', 'host'])).stderr).toMatch(/is refused by its hub/);
    expect(box.agent.output).not.toMatch(/Lost the hub|copy/);
    const { stdout } = await ann.account.run(['chat'], { input: 'pending\n' });
    expect(stdout.match(/A copy of vm connected from 127\.0\.0\.1/g)).toHaveLength(1);
    expect(await events(ann.api, { event: 'host.copy-refused' })).toHaveLength(1);

    await box.agent.stop();
    await rig.hub.stop();
    await rig.startHub();
    expect(await clone.run(['host'])).toMatchObject(refused);
    await box.startAgent();

    const { token } = await rig.api.call<Invitation>('POST', 'hosts', { name: 'vm2' });
    await clone.start(['host', '--join', rig.url, '--token', token]).printed(/Connected/);
    await Promise.all([rig.hostIs('vm', 'online'), rig.hostIs('vm2', 'online')]);
  });

  it('is not given an action whose answer the original never gave', async () => {
    let tap!: TmuxTap;
    const prepare = (each: Box) => (tap = new TmuxTap(each));
    const box = await rig.addBox('twin', { prepare });
    const worker = await box.claude();
    await rig.session(worker.id, { status: 'idle' });
    const clone = cloneOf(box);

    tap.killHostAgentAfter('enter');
    const proposal = await rig.send(worker.id, 'SAY once');
    await box.agent.exited;
    await rig.hostIs('twin', 'offline');
    expect(await clone.run(['host'])).toMatchObject(refused);
    await worker.until(() => worker.prompts.length > 0);
    await box.startAgent();
    expect(await rig.step(proposal)).toMatchObject({ state: 'done' });
    expect(worker.prompts).toEqual(['SAY once']);
  });

  it('takes the place of the original only when it is invited to', async () => {
    const box = await rig.addBox('moved');
    const clone = cloneOf(box);
    expect(await clone.run(['host'])).toMatchObject(refused);
    await clone.start(['host', ...(await joiningAgain('moved'))]).printed(/Connected/);
    expect(await box.agent.exited).toBe(1);
    await rig.hostIs('moved', 'online');
    expect((await box.run(['doctor'])).stdout).toMatch(/✗ host +The hub no longer has this host/);
    expect((await clone.run(['doctor'])).stdout).toMatch(/✓ host +moved, connected/);
  });

  it('does not repeat an unanswered action when it is invited to replace the original', async () => {
    const link = await CuttableLink.to(rig.url);
    const box = await rig.addBox('rolled-back', { url: link.url });
    const worker = await box.claude();
    await rig.session(worker.id, { status: 'idle' });
    const snapshot = cloneOf(box);

    link.muteHostAt('action.perform');
    const proposal = await rig.send(worker.id, 'SAY once');
    await worker.until(() => worker.prompts.length > 0);
    await box.agent.stop('SIGKILL');
    rmSync(join(box.home, '.agentmesh'), { recursive: true });
    cpSync(join(snapshot.home, '.agentmesh'), join(box.home, '.agentmesh'), { recursive: true });
    await box.startAgent(...(await joiningAgain('rolled-back')));

    expect(await rig.step(proposal)).toMatchObject({ state: 'unknown' });
    expect(worker.prompts).toEqual(['SAY once']);
  });

  it('is never given the count of a twin whose answer was lost', async () => {
    const link = await CuttableLink.to(rig.url);
    const box = await rig.addBox('ahead', { url: link.url });
    const { id } = await box.standIn('api');
    await rig.session(id);
    await box.agent.stop();
    const clone = cloneOf(box);
    const countOf = ({ home }: Account) =>
      readFileSync(join(home, '.agentmesh/host/generation.json'), 'utf8');
    const shared = countOf(box);

    link.muteHostAt('generation.keep');
    box.agent = box.start(['host']);
    await until(() => countOf(box) !== shared);
    await box.agent.stop('SIGKILL');
    link.cut();
    link.mend();
    clone.start(['host']);
    await until(() => countOf(clone) !== shared);
    expect(countOf(clone)).not.toBe(countOf(box));
  });

  it('is not what the hub takes a host for, when its earlier connection is half open', async () => {
    const link = await CuttableLink.to(rig.url);
    const box = await rig.addBox('flaky', { url: link.url });
    link.leaveHalfOpen();
    await box.agent.stop('SIGKILL');
    await box.startAgent();
    await rig.session((await box.standIn('api')).id, { status: 'idle' });
    await rig.hostIs('flaky', 'online');
    expect(await events(rig.api, { host: 'flaky' })).not.toContain('host.copy-refused');
  });
});

it("shows a new host's owner nothing of a revoked host that had its name", async () => {
  const former = await rig.addBox('shared');
  const { id } = await former.standIn('secret-project');
  await rig.session(id);
  await rig.api.call('POST', `sessions/${id}/exit`);
  await rig.admin.ok('hosts', 'revoke', 'shared');

  const bob = await rig.addPerson('bob', 'operator', []);
  const box = await rig.addBox('shared', { owner: 'bob' });
  const own = await box.standIn('api');
  await rig.session(own.id);
  await bob.api.call('POST', `sessions/${own.id}/exit`);
  const sessions = async (api = rig.api) =>
    (await api.get<Proposal[]>('audit/proposals', { host: 'shared' })).map(
      ({ steps }) => steps[0]!.session,
    );
  expect(await sessions(bob.api)).toEqual([own.id]);
  expect(await sessions()).toEqual([id, own.id]);
  expect((await events(bob.api)).slice(0, 2)).toEqual(['host.invited', 'host.joined']);
  expect(await bob.account.ok('audit', '--json')).not.toContain(id);
  expect(await events(rig.api, { host: 'shared' })).toContain('host.revoked');
});

it("does not give a removed person's preset to the next person of that name", async () => {
  const former = await rig.addPerson('eve', 'operator', []);
  await former.api.call('POST', 'presets', { name: 'eves', workspace: 'takeover-bid' });
  await rig.admin.ok('users', 'remove', 'eve');

  const eve = await rig.addPerson('eve', 'operator', []);
  expect(await eve.api.get('presets')).toEqual([]);
  await rig.admin.ok('users', 'set', 'eve', '--hosts', 'all');
  await expect(eve.api.call('DELETE', 'presets/eves')).rejects.toMatchObject({
    reason: { key: 'not-yours' },
  });
  await rig.api.call('DELETE', 'presets/eves');
});

it('shows a preset only to those who reach a host that has its directory', async () => {
  const workspace = (name: string) => (box: Box) =>
    box.ok('workspaces', 'add', name, box.project(name));
  const closed = await rig.addBox('closed', { prepare: workspace('merger') });
  const open = await rig.addBox('open', { prepare: workspace('site') });
  const cy = await rig.addPerson('cy', 'operator', ['open']);
  for (const [name, directory] of Object.entries({
    'by-name': 'merger',
    'by-path': closed.project('merger'),
    'open-name': 'site/docs',
    'open-path': `${open.project('site')}/docs`,
  }))
    await rig.api.call('POST', 'presets', { name, workspace: directory, prompt: `About ${name}` });
  await cy.api.call('POST', 'presets', { name: 'own', workspace: 'not-yet' });

  const names = async () => (await cy.api.get<Preset[]>('presets')).map(({ name }) => name);
  expect(await names()).toEqual(['open-name', 'open-path', 'own']);
  for (const [method, path] of [
    ['POST', 'presets/by-path/run'],
    ['DELETE', 'presets/by-name'],
  ] as const)
    await expect(cy.api.call(method, path)).rejects.toMatchObject({
      reason: { key: 'preset-unknown' },
    });
  const input = 'presets\nrun open by-name\nrun by-path\n';
  expect((await cy.account.run(['chat'], { input })).stdout).not.toMatch(/merger|About by/);

  await rig.admin.ok('users', 'set', 'cy', '--hosts', 'open,closed');
  expect(await names()).toHaveLength(5);
});

describe("the hub's own account", () => {
  let account: Account;
  const up = async (pattern: RegExp) => {
    const daemon = account.start(['up', '--port', '0']);
    await daemon.printed(pattern);
    await daemon.printed(/agentmesh is up/);
    return daemon;
  };
  beforeEach(() => {
    account = rig.account('up');
    account.write('.agentmesh/config.toml', 'host.name = "desk"\n');
  });

  it('has its token marked, and gets a new one when that is revoked', async () => {
    await up(/is host desk/);
    await account.ok('tokens', 'create', '--for', 'person');
    expect(await account.ok('tokens', 'list')).toMatch(
      /this command, the hub's account\n.*\ds *\n$/,
    );
    const access = join(account.home, '.agentmesh/hub/local-access.json');
    const { url, token } = JSON.parse(readFileSync(access, 'utf8')) as Record<string, string>;
    const [first] = await account.json<TokenInfo[]>('tokens', 'list');

    expect(await account.ok('tokens', 'revoke', first!.id)).toMatch(/has a new one/);
    const tokens = await account.json<TokenInfo[]>('tokens', 'list');
    expect(tokens.map(({ isLocal }) => isLocal)).toEqual([undefined, true]);
    const env = { AGENTMESH_URL: url, AGENTMESH_TOKEN: token };
    expect((await account.run(['whoami'], { env })).stderr).toMatch(/does not accept this token/);
  });

  it('stays a host when its count is damaged', async () => {
    const daemon = await up(/is host desk/);
    const store = join(account.home, '.agentmesh/hub/hub.db');
    await until(() =>
      Database.read(store, (file) => file.get('SELECT 1 FROM tokens WHERE generation > 0')),
    );
    await daemon.stop();
    account.write('.agentmesh/host/generation.json', '');
    expect((await up(/is host desk/)).output).not.toMatch(/is a copy/);
    await until(
      async () => (await account.json<HostInfo[]>('hosts', 'list'))[0]?.status === 'online',
    );
  });

  it('stays revoked as a host, until it is brought back on purpose', async () => {
    let daemon = await up(/is host desk/);
    await account.ok('hosts', 'revoke', 'desk');
    await daemon.printed(/no longer host desk/);
    await daemon.stop();

    daemon = await up(/no longer host desk/);
    expect(await account.json('hosts', 'list')).toEqual([]);
    expect((await account.run(['doctor'])).stdout).toMatch(/host +This machine is no longer host/);
    await account.ok('health', 'up');
    await daemon.stop();

    rmSync(/delete (\S+) and restart/.exec(daemon.output)![1]!);
    await up(/is host desk/);
    await until(
      async () => (await account.json<HostInfo[]>('hosts', 'list'))[0]?.status === 'online',
    );
  });
});
