import { readFileSync } from 'node:fs';
import { request, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import type { TokenInfo } from '#protocol';
import { Browser, Rig, ScriptedMessenger, type Tab } from '../rig/index.js';

let rig: Rig;
let browser: Browser;

beforeAll(async () => {
  rig = await Rig.start('hub.public_url = "https://mesh.example"');
  browser = await Browser.start(rig.account('browser'));
});
afterEach(() => browser.closeTabs());
afterAll(async () => {
  await browser.close();
  await rig.close();
});

const ask = (method: string, path: string, headers: Record<string, string> = {}, body?: object) =>
  new Promise<IncomingMessage>((resolve) =>
    request(
      rig.url + path,
      { method, headers: { 'content-type': 'application/json', ...headers } },
      (response) => resolve(response.resume()),
    ).end(JSON.stringify(body)),
  );

async function cookieOf(tab: Tab): Promise<string> {
  const [cookie] = await tab.page.context().cookies();
  return `${cookie!.name}=${cookie!.value}`;
}

describe('signing in', () => {
  it('takes a link once, and shows a new team its next step', async () => {
    const link = new URL(await rig.admin.ok('open', '--print'));
    expect(link.origin).toBe('https://mesh.example');
    const [first, second] = [await browser.tab(rig.url), await browser.tab(rig.url)];
    await first.page.goto(link.pathname + link.hash);
    await first.shows('No hosts yet');
    expect(await first.faults()).toEqual([]);
    expect(await first.page.context().cookies()).toMatchObject([
      { httpOnly: true, sameSite: 'Strict' },
    ]);
    await second.page.goto(link.pathname + link.hash);
    await second.shows('already used');
  });

  it('takes a token, goes on to the address asked for, and ends with the person', async () => {
    const { api } = await rig.addPerson('leaver');
    const tab = await browser.tab(rig.url);
    await tab.page.goto('/activity');
    await tab.fill('Or paste your token', ` ${api.credentials.token} `);
    expect(await tab.faults()).toEqual([]);
    await tab.press('Sign in');
    await tab.find('heading', 'Activity').waitFor();
    await rig.api.call('DELETE', 'people/leaver');
    await tab.shows('Or paste your token');
  });

  it('ends the cookie on signing out, and takes no bridge token', async () => {
    const tab = await browser.signedIn(rig.api);
    const cookie = await cookieOf(tab);
    await tab.press('Sign out');
    await tab.shows('Or paste your token');
    expect((await ask('GET', '/api/me', { cookie })).statusCode).toBe(401);
    const token = (await rig.bridgeEnv()).AGENTMESH_TOKEN;
    expect((await ask('POST', '/api/sign-in', { origin: rig.url }, { token })).statusCode).toBe(
      401,
    );
  });

  it('honours the cookie only from its own page, here or at the public address', async () => {
    const cookie = await cookieOf(await browser.signedIn(rig.api));
    const status = async (headers: Record<string, string>) =>
      (await ask('POST', '/api/sign-in-links', { cookie, ...headers })).statusCode;
    expect(await status({ origin: rig.url })).toBeLessThan(300);
    expect(await status({ origin: 'https://mesh.example' })).toBeLessThan(300);
    expect(await status({ origin: 'https://mesh.example', host: 'mesh.example' })).toBeLessThan(
      300,
    );
    expect(await status({})).toBe(403);
    expect(await status({ origin: 'http://127.0.0.1:1' })).toBe(403);
    expect(await status({ origin: 'http://other.example', host: 'other.example' })).toBe(403);
    expect((await ask('GET', '/', { host: 'other.example' })).statusCode).toBe(403);
    expect((await ask('GET', '/')).headers['content-security-policy']).toContain(
      "default-src 'none'; script-src 'self';",
    );

    const { io } = await import('socket.io-client');
    const connects = (origin: string) =>
      new Promise((resolve) => {
        const socket = io(`${rig.url}/clients`, {
          transports: ['websocket'],
          forceNew: true,
          extraHeaders: { cookie, origin },
        });
        for (const event of ['connect', 'connect_error'])
          socket.on(event, () => (resolve(event), socket.close()));
      });
    expect([await connects(rig.url), await connects('http://127.0.0.1:1')]).toEqual([
      'connect',
      'connect_error',
    ]);
  });
});

it('hides from a viewer what the hub would refuse, and follows a change of access', async () => {
  const { id, transcript } = await (await rig.addBox('box')).standIn('api');
  transcript.prompt('A private task');
  await rig.session(id, { task: 'A private task' });
  const { api } = await rig.addPerson('onlooker', 'viewer');
  const tab = await browser.signedIn(api);
  await tab.page.goto('/settings/people');
  await tab.shows('online');
  expect(await tab.page.locator('main nav a').allInnerTexts()).toEqual([
    'Hosts',
    'Tokens',
    'Notifications',
  ]);
  await tab.page.goto(`/s/${id}`);
  await tab.shows('A private task');
  expect(await tab.page.locator('main button, main textarea').count()).toBe(1);

  const headers = { cookie: await cookieOf(tab), origin: rig.url };
  expect((await ask('POST', `/api/sessions/${id}/send`, headers, { text: 'x' })).statusCode).toBe(
    403,
  );
  expect((await ask('POST', `/api/sessions/${id}/lease`, headers, {})).statusCode).toBe(403);
  expect((await ask('GET', '/api/settings', headers)).statusCode).toBe(403);

  await rig.api.call('PATCH', 'people/onlooker', { role: 'operator' });
  await tab.page.locator('main textarea').waitFor();
  await rig.api.call('PATCH', 'people/onlooker', { hosts: [] });
  await tab.page.getByText('A private task').first().waitFor({ state: 'detached' });
});

describe('settings', () => {
  let tab: Tab;
  const config = () => readFileSync(join(rig.admin.home, '.agentmesh/config.toml'), 'utf8');
  beforeEach(async () => void (tab = await browser.signedIn(rig.api)));

  it('invites a host and revokes it', async () => {
    await tab.page.goto('/settings/hosts');
    await tab.fill('Name', 'invited');
    await tab.press('Invite');
    const [, token] = /AGENTMESH_TOKEN=(\S+) node -e .* https:\/\/mesh.example/.exec(
      await tab.dialog.innerText(),
    )!;
    await tab.press('Close');
    rig.account('invited').start(['host', '--join', rig.url, '--token', token!]);
    await rig.hostIs('invited', 'online');
    await tab.press('Revoke invited');
    await tab.press('Revoke');
    await tab.page.getByText('invited').first().waitFor({ state: 'detached' });
    expect(await rig.admin.ok('hosts', 'list')).not.toContain('invited');
  });

  it('adds a person, changes their role and links their IM', async () => {
    await tab.page.goto('/settings/people');
    await tab.fill('Name', 'joiner');
    await tab.press('Add');
    await tab.press('Close');
    await tab.find('combobox', 'Role: joiner').selectOption('viewer');
    await tab.page.locator('.lines > *', { hasText: 'joiner' }).getByText('Link an IM').click();
    await (await rig.chat()).from('joiner', await tab.dialog.locator('code').innerText());
    expect(await rig.api.get('people')).toContainEqual(
      expect.objectContaining({ name: 'joiner', role: 'viewer', links: ['dingtalk:joiner'] }),
    );
  });

  it('shows a new token once, and revokes it', async () => {
    const ids = async () => (await rig.api.get<TokenInfo[]>('tokens')).map(({ id }) => id);
    const earlier = await ids();
    await tab.page.goto('/settings/tokens');
    await tab.press('Create');
    const authorization = `Bearer ${await tab.dialog.locator('code').innerText()}`;
    const status = async () => (await ask('GET', '/api/me', { authorization })).statusCode;
    await tab.press('Close');
    expect(await status()).toBe(200);
    const id = (await ids()).find((each) => !earlier.includes(each))!;
    await tab.press(`Revoke ${id}`);
    await tab.press('Revoke');
    await tab.page.getByText(id).first().waitFor({ state: 'detached' });
    expect(await status()).toBe(401);
  });

  it('tests the model, and never gives a secret back', async () => {
    const model = await ScriptedMessenger.start();
    await tab.page.goto('/settings/model');
    await tab.fill('Model', 'scripted');
    await tab.fill('Base URL', model.url);
    await tab.fill('API key', 'made-up-key');
    await tab.press('Save');
    await tab.shows('Saved.');
    model.commands('list');
    await tab.press('Test what is saved');
    await tab.shows(/It routed a request in \d+ ms/);
    model.stop();
    expect(model.heard[0]!.headers.authorization).toBe('Bearer made-up-key');

    await tab.page.goto('/settings/im');
    await tab.fill('client_secret', 'made-up-secret');
    await tab.find('button', 'Save').first().click();
    await tab.shows('Saved.');
    expect(config()).toMatch(/made-up-key[^]*made-up-secret|made-up-secret[^]*made-up-key/);
    expect(
      JSON.stringify([await rig.api.get('settings'), await rig.api.get('audit')]),
    ).not.toContain('made-up');

    await rig.api.call('PATCH', 'settings', {
      values: { 'messenger.base_url': 'http://127.0.0.1:1' },
    });
    expect(config()).not.toContain('made-up-key');
    await expect(
      rig.api.call('PATCH', 'settings', { values: { 'im.command': 'sh' } }),
    ).rejects.toThrow('im.command');
  });
});
