import type { ChatLine, Proposal } from '#protocol';
import { Tab } from '../rig/browser.js';
import {
  Browser,
  CuttableLink,
  RawClient,
  Rig,
  until,
  type Box,
  type StandIn,
} from '../rig/index.js';

let rig: Rig;
let browser: Browser;
let box: Box;
let session: StandIn;

beforeAll(async () => {
  rig = await Rig.start();
  browser = await Browser.start(rig.account('browser'));
  box = await rig.addBox('box');
  session = await box.standIn('api');
  session.transcript.prompt('A private task').reply('A private reply');
  await rig.session(session.id, { reply: 'A private reply' });
});
afterEach(() => browser.closeTabs());
afterAll(async () => {
  await browser.close();
  await rig.close();
});

const forgets = (tab: Tab, text: string) =>
  tab.page.getByText(text).first().waitFor({ state: 'detached' });

async function throughLink(api: RawClient): Promise<[Tab, CuttableLink]> {
  const link = await CuttableLink.to(rig.url);
  return [await browser.signedIn(new RawClient({ ...api.credentials, url: link.url })), link];
}

/** A second tab of the same browser, signed in by a link of its own. */
async function beside({ page }: Tab, api: RawClient): Promise<Tab> {
  const tab = new Tab(await page.context().newPage());
  await tab.page.goto(rig.url + (await api.call<{ path: string }>('POST', 'sign-in-links')).path);
  await tab.find('heading', 'Board').waitFor();
  return tab;
}

describe('when a grant ends', () => {
  it('the messenger forgets what it was told, in the page and on the hub, and keeps a draft', async () => {
    const { api } = await rig.addPerson('ann', 'operator', ['box']);
    const tab = await browser.signedIn(api);
    await tab.page.goto('/messenger');
    for (const [command, reply] of [
      [`use ${session.id}`, 'Current'],
      ['read', 'A private reply'],
      ['search private', 'A private task'],
    ] as const) {
      await tab.fill('A command, or just say it', command);
      await tab.press('Send');
      await tab.page.getByRole('main').getByText(reply).first().waitFor();
    }
    await tab.fill('A command, or just say it', 'half a thought');
    await rig.api.call('PATCH', 'people/ann', { hosts: [] });

    expect(await api.get<ChatLine[]>('chat/lines', { key: 'console' })).toEqual([]);
    expect(JSON.stringify(await api.get('chat/conversations'))).not.toContain('box');
    await forgets(tab, 'A private reply');
    expect(await tab.page.getByRole('textbox').inputValue()).toBe('half a thought');
  });

  it('a person still learns how their check ended, but no longer reads its output', async () => {
    const { api } = await rig.addPerson('cy', 'operator', ['box']);
    const worker = await box.claude({ project: 'checked' });
    box.write(
      '.agentmesh/config.toml',
      `[host.workspaces]\nchecked = "${worker.cwd}"\n[host.checks.checked]\ntest = "echo private output; false"\n`,
    );
    await rig.session(worker.id, { control: 'tmux' });
    const { id } = await api.call<Proposal>('POST', `sessions/${worker.id}/send`, {
      text: 'SAY hi',
      check: 'test',
    });
    await api.call('POST', `proposals/${id}/confirm`);
    const check = async () => (await api.get<Proposal>(`proposals/${id}`)).steps[1]!;
    await until(async () => (await check()).output?.includes('private output'));
    const { state, reason } = await check();
    const [offer] = await api.get<Proposal[]>('proposals');
    expect(JSON.stringify(offer)).toContain('private output');

    await rig.api.call('PATCH', 'people/cy', { hosts: [] });
    expect(await check()).toMatchObject({ state, reason, output: '' });
    expect(JSON.stringify(await api.get(`proposals/${offer!.id}`))).not.toContain('private output');
  });

  it('an open dialog closes, though the tab was cut off at the time', async () => {
    const { api } = await rig.addPerson('bob', 'operator', ['box']);
    const [tab, link] = await throughLink(api);
    await api.call('POST', `sessions/${session.id}/exit`);
    await tab.press('Review');
    link.cut();
    await rig.api.call('PATCH', 'people/bob', { hosts: [] });
    link.mend();
    await tab.dialog.waitFor({ state: 'detached' });
    await forgets(tab, 'A private task');
    expect(await tab.page.innerText('body')).not.toContain('box');
  });
});

describe('signing out in one tab', () => {
  it('ends what the browser was signed in with earlier, which worked until then', async () => {
    const first = await browser.signedIn(rig.api);
    const [{ value: token }] = (await first.page.context().cookies()) as never as [
      { value: string },
    ];
    await first.shows('A private task');
    const socket = await rig.socket({ url: rig.url, token });
    const second = await beside(first, rig.api);
    session.transcript.prompt('Still live');
    await first.shows('Still live');
    expect(socket.connected).toBe(true);

    await second.press('Sign out');
    await first.shows('Or paste your token');
    await until(() => !socket.connected);
    await expect(new RawClient({ url: rig.url, token }).get('me')).rejects.toThrow(/token/);
  });

  it('empties a tab that has lost its socket', async () => {
    const first = await browser.tab(rig.url);
    await first.page.routeWebSocket(/socket\.io/, () => {});
    await first.page.goto((await rig.api.call<{ path: string }>('POST', 'sign-in-links')).path);
    await first.page.waitForURL('/');
    await first.page.goto(`/s/${session.id}`);
    await first.shows('A private reply');
    await (await beside(first, rig.api)).press('Sign out');
    await first.shows('Or paste your token');
    expect(await first.page.innerText('body')).not.toContain('private');
  });
});

it('says that a transcript cannot be read, and catches up when it can', async () => {
  const { id, transcript } = await box.standIn('stuck');
  transcript.reply('First');
  await rig.session(id, { reply: 'First' });
  const { cursor: after } = await rig.api.get<{ cursor: string }>(`sessions/${id}/messages`);
  transcript.reply('Second');
  await rig.session(id, { reply: 'Second' });

  const socket = await rig.socket();
  box.agent.child.kill('SIGSTOP');
  socket.emit('transcript.follow', { session: id, after }, () => {});
  const heard: unknown[] = [];
  socket.on('transcript.failed', ({ reason }) => heard.push(reason.key));
  socket.on('messages', ({ messages }) => heard.push(...messages.map(({ text }) => text)));
  await until(() => heard.length > 0).finally(() => box.agent.child.kill('SIGCONT'));
  const { child } = box.agent;
  await until(() => heard.length > 1, {
    context: () =>
      `Heard: ${heard.join()}. Ended by: ${child.signalCode ?? child.exitCode}.\n${box.agent.output}`,
  });
  expect(heard).toEqual(['host-silent', 'Second']);
});

it('tells a person in the console and in the CLI that the transcript they follow is stuck', async () => {
  const { id, transcript } = await box.standIn('followed');
  transcript.reply('First');
  await rig.session(id, { reply: 'First' });
  const [tab, link] = await throughLink(rig.api);
  await tab.page.goto(`/s/${id}`);
  const cli = rig.admin.start(['read', id, '--follow'], {
    AGENTMESH_URL: link.url,
    AGENTMESH_TOKEN: rig.api.credentials.token,
  });
  const says = (text: RegExp) => Promise.all([tab.shows(text), cli.printed(text)]);
  await says(/First/);

  link.cut();
  transcript.reply('Second');
  await rig.session(id, { reply: 'Second' });
  box.agent.child.kill('SIGSTOP');
  link.mend();
  await says(/Newer messages cannot be read/).finally(() => box.agent.child.kill('SIGCONT'));
  await says(/Second/);
  await forgets(tab, 'Newer messages cannot be read');
  await cli.stop();
  expect(cli.output.match(/cannot be read|Second/g)).toEqual(['cannot be read', 'Second']);
});

describe("a proposal's dialog", () => {
  /** A message that waits, since its session is busy, and that ends when it is withdrawn. */
  async function waiting(tab: Tab): Promise<Proposal> {
    const worker = await box.claude();
    await worker.prompt('HOLD on', 'busy');
    await rig.session(worker.id, { status: 'busy' });
    await tab.page.goto(`/s/${worker.id}`);
    await tab.fill(/A message to type/, 'afterwards');
    await tab.press('Review');
    await tab.find('button', 'Confirm').waitFor();
    return (await rig.api.get<Proposal[]>('proposals')).at(-1)!;
  }

  it('keeps the result when an older answer comes after it', async () => {
    const [tab, link] = await throughLink(rig.api);
    const { id } = await waiting(tab);
    await tab.press('Confirm');
    await tab.find('button', 'Withdraw').waitFor();
    link.cut();
    await tab.shows('is lost');
    const release = await tab.holdAnswers(/\/proposals\//);
    link.mend();
    await forgets(tab, 'is lost');
    await tab.page.evaluate('fetch("/api/me")');

    await rig.api.call('POST', `proposals/${id}/cancel`);
    await tab.find('dialog', 'Not all of it was done').waitFor();
    release();
    await tab.page.unrouteAll({ behavior: 'wait' });
    await tab.page.evaluate('fetch("/api/me")');
    expect(await tab.dialog.innerText()).toContain('Not all of it was done');
  });

  it('takes nothing back when it is closed before the hub is heard from', async () => {
    const tab = await browser.signedIn(rig.api);
    let isDeaf = false;
    await tab.page.routeWebSocket(/socket\.io/, (page) =>
      page.connectToServer().onMessage((message) => isDeaf || page.send(message)),
    );
    const proposal = await waiting(tab);
    const release = await tab.holdAnswers(/confirm$/);
    isDeaf = true;
    await tab.press('Confirm');
    await rig.step(proposal, 'waiting');
    await tab.press('Close');
    release();
    await tab.page.evaluate('fetch("/api/me")');
    expect(await rig.api.get(`proposals/${proposal.id}`)).toMatchObject({ settled: false });
  });
});
