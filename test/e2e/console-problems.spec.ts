import { rmSync } from 'node:fs';
import type { Schedule } from '#features/schedules';
import type { Proposal } from '#protocol';
import { Browser, Rig, SCREENS, until, type Box, type StandIn, type Tab } from '../rig/index.js';

let rig: Rig;
let browser: Browser;
let box: Box;
let tab: Tab;

beforeAll(async () => {
  rig = await Rig.start();
  browser = await Browser.start(rig.account('browser'));
  box = await rig.addBox('box');
  tab = await browser.signedIn(rig.api, SCREENS.phone);
});
afterAll(async () => {
  await browser.close();
  await rig.close();
});

const row = (text: string) => tab.page.locator('a.session', { hasText: text });
const card = (text: string) => tab.page.locator('article', { hasText: text });

function fail({ transcript }: StandIn, text: string, fields: object): void {
  const message = { role: 'assistant', content: [{ type: 'text', text }] };
  transcript.record({ type: 'assistant', isApiErrorMessage: true, message, ...fields });
}

it('shows titles and progress, and a failure in place of an earlier reply', async () => {
  const [broken, limited] = [await box.standIn('api'), await box.standIn('api')];
  broken.transcript.prompt('Fix the login page').reply('All green.').prompt('deploy it');
  fail(broken, 'API Error: 529 <b>Overloaded</b>', { error: 'server_error', apiErrorStatus: 529 });
  const todos = ['completed', 'in_progress'].map((status) => ({
    content: `Step ${status}`,
    status,
  }));
  limited.transcript.prompt('Write the docs').call('c1', 'TodoWrite', { todos }).result('c1', 'ok');
  fail(limited, "You've hit your 5-hour limit", {
    error: 'rate_limit',
    apiErrorStatus: 429,
    apiError: 'usage_limit_reached',
    quotaLimits: { status: 'rejected', resetsAt: Math.round(Date.now() / 1000) + 600 },
  });

  await card('Fix the login page').getByText('529 <b>Overloaded</b>').waitFor();
  expect(await row('Fix the login page').innerText()).toMatch(/^failed[^]*deploy it[^]*529/);
  await row('Write the docs')
    .getByText(/limited until .*\d:\d\d/)
    .waitFor();
  expect(await row('Write the docs').innerText()).toContain('1/2 done');
  expect(await tab.page.innerText('main section.group')).not.toMatch(/All green|idle/);
  expect(await tab.page.title()).toBe('(1) agentmesh');
  expect(await tab.faults()).toEqual([]);

  broken.transcript.prompt('try again').reply('Deployed.');
  await row('Deployed.').getByText('idle').waitFor();
  await card('Fix the login page').waitFor({ state: 'detached' });
});

it('shows a dialog that it does not know, with nothing to approve', async () => {
  const worker = await box.standIn('web', { status: 'waiting', waitingFor: 'a new dialog' });
  await card('a new dialog').getByText('only where the agent runs').waitFor();
  expect(await card('a new dialog').getByRole('button').count()).toBe(0);
  await worker.process.stop();
  await card('a new dialog').waitFor({ state: 'detached' });
});

it('keeps a failed check in sight with its fix, until it is dismissed', async () => {
  await box.ok('workspaces', 'add', 'shop', box.project('shop'));
  await box.ok('config', 'set', 'host.checks.shop.test', 'seq 1 40; echo 2 tests failed; exit 1');
  const { id } = await rig.api.call<Proposal>('POST', 'hosts/box/run', {
    directory: 'shop',
    prompt: 'SAY done',
    check: 'test',
  });
  await rig.api.call('POST', `proposals/${id}/confirm`);
  const failed = tab.page.locator('article.problem', { hasText: '2 tests failed' });
  await row('check failed').waitFor({ timeout: 50_000 });
  await card('Waiting for your confirmation').getByRole('button', { name: 'Review' }).click();
  await tab.press('Cancel');
  await failed.getByRole('link').click();
  await tab.find('link', 'Transcript').waitFor();
  expect(await tab.faults()).toEqual([]);
  await tab.press('Ask for a fix…');
  await tab.dialog.getByText(/Find the cause and fix it[^]*2 tests failed/).waitFor();
  await tab.press('Cancel');
  await tab.press('Dismiss');
  await failed.waitFor({ state: 'detached' });
});

it('keeps a scheduled run that failed on the board and in the digest', async () => {
  const folder = box.project('nightly');
  await box.ok('workspaces', 'add', 'nightly', folder);
  const later = ['--when', 'in 10 hours', '--yes'];
  const { code } = await rig.admin.json<Proposal>('run', 'box', folder, 'SAY hello', ...later);
  const run = await rig.api.call<Proposal>('POST', `schedules/${code}/run`);
  rmSync(folder, { recursive: true });
  await rig.api.call('POST', `proposals/${run.id}/confirm`);
  await until(async () => (await rig.api.get<Schedule[]>('schedules'))[0]!.failure);

  await tab.page.goto('/');
  await card(`Schedule ${code}`).getByRole('button', { name: 'Run again' }).waitFor();
  await until(async () => (await tab.page.title()) === '(1) agentmesh');
  expect(await tab.faults()).toEqual([]);

  await tab.page.goto('/digest');
  await tab.shows('Scheduled runs that failed');
  expect(await tab.faults()).toEqual([]);
  await tab.press('Dismiss');
  await tab.page.getByText('Scheduled runs that failed').waitFor({ state: 'detached' });
  await until(async () => (await tab.page.title()) === 'agentmesh');
});
