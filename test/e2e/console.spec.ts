import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Proposal } from '#protocol';
import {
  Browser,
  ClaudeWorker,
  Rig,
  SCREENS,
  until,
  type Box,
  type Tab,
  type Teammate,
} from '../rig/index.js';

let rig: Rig;
let browser: Browser;

beforeAll(async () => {
  rig = await Rig.start();
  browser = await Browser.start(rig.account('browser'));
});
afterAll(async () => {
  await browser.close();
  await rig.close();
});

describe.each(['desktop', 'phone'] as const)('on a %s', (screen) => {
  let person: Teammate;
  let box: Box;
  let worker: ClaudeWorker;
  let tab: Tab;

  beforeAll(async () => {
    person = await rig.addPerson(`${screen}-user`, 'operator', []);
    box = await rig.addBox(screen, { owner: person.name });
    worker = await box.claude();
    await worker.prompt('SAY The retry test is failing.');
    await rig.session(worker.id, { reply: 'The retry test is failing.' });
  });
  beforeEach(async () => {
    // Between them, the two screens cover both themes.
    const colorScheme = screen === 'phone' ? 'dark' : 'light';
    tab = await browser.signedIn(person.api, { ...SCREENS[screen], colorScheme });
  });
  afterEach(async () => {
    const faults = await tab.faults();
    await browser.closeTabs();
    expect(faults).toEqual([]);
  });

  it('goes from the board to a session, and sends only once that is confirmed', async () => {
    await tab.find('link', /The retry test is failing/).click();
    await tab.fill(/A message to type/, 'SAY **Fixed** it.');
    await tab.press('Review');
    await tab.press('Cancel');
    await tab.press('Review');
    await tab.find('button', 'Confirm').waitFor();
    expect(await tab.faults()).toEqual([]);
    expect(worker.prompts).toHaveLength(1);

    expect(await tab.confirm()).toMatch(
      new RegExp(`${person.name}'s \\S+ \\(claude, ${screen}\\)[^]*SAY \\*\\*Fixed\\*\\* it.`),
    );
    await tab.page.locator('strong', { hasText: 'Fixed' }).waitFor();
    expect(worker.prompts.slice(1)).toEqual(['SAY **Fixed** it.']);
  });

  it('asks a read-only copy, from a shared address', async () => {
    const before = worker.prompts;
    await tab.page.goto(`/s/${worker.id}`);
    await tab.press('Ask');
    await tab.fill(/Ask a read-only copy/, 'SAY Raise the timeout.');
    await tab.press('Ask now');
    await tab.find('button', 'Apply').waitFor();
    expect(await tab.page.getByRole('article').innerText()).toMatch(/^Raise the timeout\.$/m);
    expect(worker.prompts).toEqual(before);
  });

  it('counts a request in the title, and answers it on the board', async () => {
    await worker.prompt('TOOL Bash {"command":"touch approved"}', 'waiting');
    await tab.find('button', 'Approve').waitFor();
    expect(await tab.page.title()).toBe('(1) agentmesh');
    expect(await tab.faults()).toEqual([]);
    await tab.press('Approve');
    await worker.until(() => existsSync(join(worker.cwd, 'approved')));
    await worker.is('idle');
    await until(async () => (await tab.page.title()) === 'agentmesh');
  });

  it("answers a worker's question", async () => {
    const options = ['Redis', 'SQLite'].map((label) => ({ label, description: 'a store' }));
    const questions = [{ question: 'Which?', header: 'Store', multiSelect: false, options }];
    await worker.prompt(`TOOL AskUserQuestion ${JSON.stringify({ questions })}`, 'waiting');
    await tab.find('radio', /SQLite/).check();
    expect(await tab.faults()).toEqual([]);
    await tab.press('Answer');
    await worker.is('idle');
    await worker.shows(/Which\? → SQLite/);
  });

  it('confirms here what was begun in the IM, and the reverse', async () => {
    const chat = await rig.chat();
    await chat.from(person.name, `use ${worker.id}`);
    await chat.from(person.name, 'send SAY from the IM');
    await tab.find('link', 'Messenger').click();
    await tab.find('link', new RegExp(`^Current ?${screen}`)).waitFor();
    expect(await tab.faults()).toEqual([]);
    await tab.press('Review');
    await tab.confirm();
    await worker.shows(/● from the IM/);

    await tab.fill('A command, or just say it', 'send SAY from the console');
    await tab.press('Send');
    await tab.shows('Waiting for your confirmation');
    // The IM has not shown this one, so a bare yes will not do there.
    const [, withCode] = /`(yes \w+)`/.exec(await chat.from(person.name, 'yes'))!;
    await chat.from(person.name, withCode!);
    await worker.shows(/● from the console/);
    await tab.page.getByText('Waiting for your confirmation').waitFor({ state: 'detached' });
  });

  it('starts, interrupts, renames and exits a session', async () => {
    await box.ok('workspaces', 'add', 'fresh', box.project('new'));
    await until(async () => (await rig.hostIs(screen, 'online')).workspaces?.fresh);
    await tab.press('New session');
    await tab.fill('Workspace or directory', 'fresh');
    await tab.fill('First prompt', `HOLD ${screen}`);
    expect(await tab.faults()).toEqual([]);
    await tab.press('Review');
    expect(await tab.confirm()).toContain(box.project('new'));
    await tab.press('Interrupt');
    await tab.confirm();
    const id = new URL(tab.page.url()).pathname.slice('/s/'.length);
    await rig.session(id, { status: 'idle' });

    await tab.press('More actions');
    await tab.find('menuitem', 'Rename…').click();
    await tab.fill('Name', 'short-lived');
    await tab.press('Save');
    await tab.find('heading', 'short-lived').waitFor();
    await tab.press('More actions');
    await tab.find('menuitem', 'Exit…').click();
    await tab.confirm();
    await rig.session(id, { status: 'ended' });

    await tab.press('Resume');
    await tab.confirm();
    (await ClaudeWorker.startedFor(box, id)).close();
  });

  it('schedules one message to two sessions, which the board groups by owner', async () => {
    const other = await box.claude({ project: 'other' });
    await rig.session(other.id, { control: 'tmux' });
    await tab.find('combobox', 'Grouping').selectOption('owner');
    await tab.find('heading', new RegExp(`^${person.name} `)).waitFor();
    await tab.page.goto(`/s/${worker.id}`);
    await tab.fill(/A message to type/, 'SAY both');
    await tab.find('combobox', 'Also to…').selectOption(other.id);
    await tab.press('Later, or with a check');
    await tab.fill('When', 'in 2 hours');
    expect(await tab.faults()).toEqual([]);
    await tab.press('Review');
    await tab.press('Confirm');
    await tab.press('OK');
    expect(await person.api.get('schedules')).toMatchObject([
      { steps: [{ session: worker.id }, { session: other.id }] },
    ]);
    other.close();
  });

  it('filters the activity and exports it', async () => {
    const { code } = await person.api.call<Proposal>('POST', `sessions/${worker.id}/send`, {
      text: 'left pending',
    });
    await tab.find('link', 'Activity').click();
    await tab.shows('left pending');
    expect(await tab.faults()).toEqual([]);
    await tab.press('Audit record');
    await tab.fill('Person', person.name);
    await tab.shows(code);
    const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.press('CSV')]);
    const [heading, ...rows] = readFileSync(await download.path(), 'utf8').split('\r\n');
    expect(heading).toBe('\ufeffid,at,person,via,event,host,session,detail');
    expect(rows.at(-1)).toContain(code);
    expect(new Set(rows.map((row) => row.split(',')[2]))).toEqual(new Set([person.name]));
    const [json] = await Promise.all([tab.page.waitForEvent('download'), tab.press('JSON')]);
    expect(JSON.parse(readFileSync(await json.path(), 'utf8'))).toHaveLength(rows.length);
    expect(await tab.faults()).toEqual([]);
    await tab.fill('Person', 'nobody');
    await tab.shows('Nothing yet.');
  });

  it('has sound settings pages, in Chinese too', async () => {
    tab = await browser.signedIn(rig.api, { ...SCREENS[screen], locale: 'zh-CN' });
    for (const name of ['hosts', 'people', 'tokens', 'model', 'im', 'notifications']) {
      await tab.page.goto(`/settings/${name}`);
      await tab.page.locator('main form').first().waitFor();
      await tab.find('heading', '设置').waitFor();
      expect(await tab.faults()).toEqual([]);
    }
  });
});
