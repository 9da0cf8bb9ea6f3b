import type { AuditRecord, Proposal } from '#protocol';
import type { ActionOf } from '#registry/actions';
import {
  Browser,
  Rig,
  SCREENS,
  until,
  type Box,
  type ClaudeWorker,
  type Tab,
  type Teammate,
} from '../rig/index.js';

let rig: Rig;
let browser: Browser;
let box: Box;
let worker: ClaudeWorker;
let viewer: Teammate;

beforeAll(async () => {
  rig = await Rig.start();
  browser = await Browser.start(rig.account('browser'));
  box = await rig.addBox('box');
  viewer = await rig.addPerson('onlooker', 'viewer');
});
beforeEach(async () => {
  worker = await box.claude();
  await rig.session(worker.id, { control: 'tmux' });
});
afterEach(async () => {
  await browser.closeTabs();
  worker.close();
});
afterAll(async () => {
  await browser.close();
  await rig.close();
});

const paneSize = () => worker.tmux('display-message', '-p', '#{pane_width}x#{pane_height}').trim();
const endedLeases = async () =>
  (await rig.api.get<AuditRecord[]>('audit')).filter(
    ({ event, session }) => event === 'lease.ended' && session === worker.id,
  );

async function watch(tab: Tab): Promise<Tab> {
  await tab.page.goto(`/s/${worker.id}/terminal`);
  await tab.shows('❯');
  return tab;
}

async function lease(api = rig.api, minutes?: number) {
  const proposal = await api.call<Proposal>('POST', `sessions/${worker.id}/lease`, { minutes });
  const socket = await rig.socket(api.credentials);
  const { lease: id } = proposal.steps[0]!.action as ActionOf<'lease'>;
  return {
    id,
    socket,
    type: (keys: string) => socket.emitWithAck('terminal.type', { lease: id, keys }),
    confirm: async () =>
      rig.step(await api.call<Proposal>('POST', `proposals/${proposal.id}/confirm`), 'done', api),
  };
}

it('shows the pane to several viewers, read-only, at its own size', async () => {
  const tabs = [
    await watch(await browser.signedIn(rig.api)),
    await watch(await browser.signedIn(viewer.api, SCREENS.phone)),
  ];
  await tabs[0]!.find('region', 'Terminal').click();
  await tabs[0]!.page.keyboard.type('ignored');
  await worker.type('at the desk 你好');
  for (const tab of tabs) {
    await tab.shows(/at the desk 你好/);
    expect(await tab.faults()).toEqual([]);
  }
  expect(await tabs[1]!.find('button', 'Type here…').count()).toBe(0);
  expect(worker.screen).not.toContain('ignored');
  expect(paneSize()).toBe('100x30');
  await browser.closeTabs();
  await until(() => box.tmux(['list-clients']) === '');
});

it('types under a confirmed lease, and audits how much but not what', async () => {
  const tab = await watch(await browser.signedIn(rig.api));
  await tab.press('Type here…');
  expect(await tab.confirm()).toContain('For 10 minutes');
  await tab.page.locator('textarea:focus').waitFor({ state: 'attached' });
  await tab.page.keyboard.type('SAY typed; 好');
  await worker.shows(/SAY typed; 好/);
  await tab.page.keyboard.press('Enter');
  await worker.until(() => worker.prompts.includes('SAY typed; 好'));
  await tab.page.keyboard.press('Control+]');
  await tab.shows('Read-only');
  expect((await until(async () => (await endedLeases())[0])).detail).toMatchObject({
    why: 'released',
    typed: 13,
  });
  expect(JSON.stringify(await rig.api.get('audit'))).not.toContain('typed;');
});

it("takes no keys before the confirmation, from another person, or after the holder's access ends", async () => {
  const held = await lease((await rig.addPerson('holder')).api);
  const refused = { ok: false, reason: { key: 'lease-over' } };
  expect(await held.type('early')).toMatchObject(refused);
  await held.confirm();
  expect(
    await (await rig.socket()).emitWithAck('terminal.type', { lease: held.id, keys: 'other' }),
  ).toMatchObject(refused);
  await held.type('mine');
  await worker.shows(/❯\smine/);
  await rig.api.call('PATCH', 'people/holder', { role: 'viewer' });
  expect(await held.type('late')).toMatchObject({ ok: false });
  expect(worker.screen).not.toMatch(/early|other|late\b/);
});

it('gives a keyboard to one person at a time, and tells the other who has it', async () => {
  const [ann, bob] = [await rig.addPerson('ann'), await rig.addPerson('bob')];
  const asked = [await lease(ann.api), await lease(bob.api)];
  const results = await Promise.allSettled(asked.map(({ confirm }) => confirm()));
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  const won = results.findIndex(({ status }) => status === 'fulfilled');
  const [holder, other] = won === 0 ? [ann, bob] : [bob, ann];
  await expect(lease(other.api)).rejects.toThrow(`${holder.name} has its keyboard, for up to 10`);
  expect(await asked[1 - won]!.type('second')).toMatchObject({ ok: false });

  const again = await lease(holder.api);
  await again.confirm();
  expect(await asked[won]!.type('replaced')).toMatchObject({ ok: false });
  await holder.api.call('DELETE', `leases/${again.id}`);
  await asked[1 - won]!.confirm();
  await asked[1 - won]!.type('my turn');
  await worker.shows(/❯\smy turn/);
});

it('lets somebody else have a keyboard whose holder has lost their connection', async () => {
  const gone = await lease((await rig.addPerson('cat')).api);
  await gone.socket.emitWithAck('terminal.watch', { session: worker.id });
  await gone.confirm();
  await expect(lease()).rejects.toThrow('cat has its keyboard');

  gone.socket.disconnect();
  const next = await until(() => lease().catch(() => undefined));
  await next.confirm();
  await next.type('free again');
  await worker.shows(/❯\sfree again/);
  expect(await endedLeases()).toHaveLength(1);
});

it('neither shows nor types into the shell that a worker leaves behind', async () => {
  await worker.prompt('SAY hello');
  const tab = await watch(await browser.signedIn(rig.api));
  const held = await lease();
  await held.confirm();
  process.kill(worker.pid, 'SIGKILL');
  await rig.session(worker.id, { status: 'ended' });
  expect(await held.type('intruding')).toMatchObject({ ok: false });
  await worker.type('private');
  await tab.shows('no pane to show');
  expect(worker.screen).not.toContain('intruding');
  expect(await tab.page.getByText('private').count()).toBe(0);
});

it('lets a lease run out', async () => {
  const held = await lease(rig.api, 1);
  await held.confirm();
  const { detail } = await until(async () => (await endedLeases())[0], { timeoutMs: 70_000 });
  expect(detail).toMatchObject({ why: 'expired' });
  expect(await held.type('late')).toMatchObject({ ok: false });
});

it('gives the command line the same, as mirror and attach', async () => {
  const { url, token } = rig.api.credentials;
  const desk = (...args: string[]) => box.tmux(args, `${box.home}/another-terminal`);
  const shows = (pattern: RegExp) =>
    until(() => pattern.test(desk('capture-pane', '-p')), {
      context: () => desk('capture-pane', '-p'),
    });
  desk(
    'new-session',
    '-d',
    '-x',
    '120',
    '-y',
    '40',
    '-e',
    `AGENTMESH_URL=${url}`,
    '-e',
    `AGENTMESH_TOKEN=${token}`,
  );

  desk('send-keys', `agentmesh mirror ${worker.id}; echo left $?`, 'Enter');
  await shows(/❯[^]*read-only/);
  desk('send-keys', 'x');
  await worker.type('seen');
  await shows(/❯\sseen/);
  desk('send-keys', 'q');
  await shows(/left 0/);

  desk('send-keys', `clear; agentmesh attach ${worker.id}; echo back $?`, 'Enter');
  await shows(/For 10 minutes[^]*\[y/i);
  desk('send-keys', 'y', 'Enter');
  await shows(/typing · Ctrl/);
  desk('send-keys', ' and typed');
  await worker.shows(/❯\sseen and typed/);
  desk('send-keys', 'C-]');
  await shows(/back 0/);
  expect(paneSize()).toBe('100x30');
  expect(await endedLeases()).toHaveLength(1);
  expect((await rig.admin.run(['mirror', worker.id])).stderr).toContain('needs a terminal');
});
