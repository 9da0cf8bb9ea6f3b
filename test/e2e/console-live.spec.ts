import type { Proposal } from '#protocol';
import {
  Browser,
  CuttableLink,
  RawClient,
  Rig,
  until,
  type Box,
  type StandIn,
  type Tab,
} from '../rig/index.js';

let rig: Rig;
let browser: Browser;
let box: Box;
let tab: Tab;

beforeAll(async () => {
  rig = await Rig.start();
  browser = await Browser.start(rig.account('browser'));
  box = await rig.addBox('box');
});
beforeEach(async () => void (tab = await browser.signedIn(rig.api)));
afterEach(() => browser.closeTabs());
afterAll(async () => {
  await browser.close();
  await rig.close();
});

const messages = async () =>
  (await tab.page.locator('[data-message]').allInnerTexts()).map((text) => text.trim());
const numbered = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, at) => `line ${from + at}`);

async function open(project: string, replies: string[]): Promise<StandIn> {
  const session = await box.standIn(project);
  for (const reply of replies) session.transcript.reply(reply);
  await until(async () => (await rig.session(session.id)).reply);
  await tab.page.goto(`/s/${session.id}`);
  await until(async () => (await messages()).length > 0);
  return session;
}

describe('the board', () => {
  it('filters, groups, shows an offline host, and is usable by keyboard', async () => {
    const other = await rig.addBox('other');
    const [orders, search] = [
      await box.standIn('orders', { status: 'busy' }),
      await other.standIn('search'),
    ];
    orders.transcript.prompt('Add pagination');
    search.transcript.prompt('Tune ranking');
    for (const text of ['Add pagination', 'Tune ranking']) await tab.shows(text);
    const rows = () => tab.page.locator('main .group').allInnerTexts();

    await tab.find('combobox', 'Grouping').selectOption('By project');
    await tab.find('heading', 'orders 1').waitFor();
    await tab.find('combobox', 'Status').selectOption('busy');
    expect(await rows()).toEqual([expect.stringContaining('Add pagination')]);
    await tab.find('combobox', 'Status').selectOption('Any status');
    await tab.fill('Filter', 'ＲＡＮＫＩＮＧ');
    expect(await rows()).toEqual([expect.stringContaining('Tune ranking')]);
    await other.agent.stop();
    await tab.shows(/other is offline, last seen/);
    expect(await tab.faults()).toEqual([]);

    await tab.page.keyboard.press('Control+k');
    await tab.page.keyboard.type('pagination');
    expect(await tab.faults()).toEqual([]);
    await tab.page.keyboard.press('Enter');
    await tab.page.waitForURL(`/s/${orders.id}`);
  });

  it('keeps a hidden session hidden when it changes, until everything is asked for', async () => {
    const [hidden, shown] = [await box.standIn('out-of-sight'), await box.standIn('in-sight')];
    await rig.session(hidden.id);
    await rig.admin.ok('hide', hidden.id);
    await tab.page.reload();
    await tab.shows('in-sight');
    hidden.transcript.prompt('Stirring');
    await rig.session(hidden.id, { task: 'Stirring' });
    shown.transcript.prompt('Later');
    await tab.shows(/^Later$/);
    expect(await tab.page.getByText('Stirring').count()).toBe(0);
    await tab.find('combobox', 'Ended sessions').selectOption('Everything');
    await tab.shows('Stirring');
  });

  it('notifies of a request while the tab is not in use', async () => {
    // A headless browser has neither a desktop to notify nor another window to take the focus.
    await tab.page.addInitScript(`
      document.hasFocus = () => false;
      window.Notification = class extends EventTarget {
        static permission = 'granted';
        static requestPermission = async () => 'granted';
        constructor(title, { body }) { super(); window.notified = body; }
      };`);
    await rig.admin.ok('config', 'set', 'notify.grace_seconds', '0');
    await tab.page.goto('/settings/notifications');
    await tab.find('checkbox', /Notify me/).check();
    const worker = await box.claude();
    await worker.prompt('TOOL Bash {"command":"touch notified"}', 'waiting');
    expect(await until(() => tab.page.evaluate('window.notified'))).toContain('needs you');
    worker.close();
  });
});

describe('a transcript', () => {
  it('keeps hostile text inert', async () => {
    const hostile = [
      '<script>window.ran = 1</script><img src=x onerror="window.ran = 1">',
      '[a](javascript:window.ran=1) [b](JaVaScRiPt&colon;window.ran=1) <javascript:window.ran=1>',
      '[c](data:text/html,x) [d](/api/sign-out) ![e](http://127.0.0.1:1/pixel.png)',
      '```"><iframe src=/>\n</code><iframe src=/>\n```',
      '```html\n</pre><iframe src=/>\n```',
    ].join('\n\n');
    const requested: string[] = [];
    tab.page.on('request', (request) => requested.push(request.url()));
    const { transcript } = await open('hostile', [hostile]);
    transcript
      .prompt(hostile)
      .call('a', 'Write', { file_path: 'x', content: hostile })
      .reply('The end.');
    await tab.shows('The end.');

    const main = tab.page.getByRole('main');
    expect(await main.locator('script, img, iframe').count()).toBe(0);
    expect(
      await main.locator('[data-message] a').evaluateAll((links) => links.map((link) => link.href)),
    ).toEqual(['http://127.0.0.1:1/pixel.png']);
    expect(await main.innerText()).toContain('<script>window.ran = 1</script>');
    expect(await tab.page.evaluate('window.ran')).toBeUndefined();
    expect(requested.filter((url) => !url.startsWith(rig.url))).toEqual([]);
    expect(await tab.faults()).toEqual([]);
  });

  it('highlights code, folds calls, shows an edit as a diff, and unfolds a long result', async () => {
    const { transcript } = await open('rich', ['```ts\nconst a = 1;\n```']);
    transcript
      .call('a', 'Bash', { command: 'npm test' })
      .result('a', `${'passed\n'.repeat(3000)}the last line`)
      .call('b', 'Edit', { file_path: 'a.ts', old_string: 'before', new_string: 'after' });
    await tab.shows(/\+ ?after/);
    expect(await tab.page.locator('.hljs-keyword').innerText()).toBe('const');
    expect(await tab.page.getByText('passed').count()).toBe(0);
    await tab.page.getByText('npm test').click();
    await tab.press(/more characters/);
    await tab.shows('the last line');
    expect(await tab.faults()).toEqual([]);
  });

  it("nests a real subagent's messages in its call", async () => {
    const worker = await box.claude();
    const call = {
      description: 'Look around',
      subagent_type: 'general-purpose',
      prompt: 'SAY Found it.',
    };
    await worker.prompt(`TOOL Agent ${JSON.stringify(call)}`);
    await tab.page.goto(`/s/${worker.id}`);
    await tab.page.locator('summary', { hasText: /^Agent/ }).click();
    await until(async () => (await tab.page.locator('details [data-message]').count()) >= 2);
    expect(await tab.page.locator('details .assistant').innerText()).toBe('Found it.');
    worker.close();
  });

  it('shows the result of a subagent that left no file', async () => {
    const { transcript } = await open('delegated', ['count the otters']);
    transcript.call('a', 'Task', { description: 'Count' }).result('a', 'There are nine.');
    await tab.page.locator('summary', { hasText: /^Task/ }).click();
    await until(async () => {
      expect(await tab.page.locator('details').innerText()).toContain('There are nine.');
      return true;
    });
  });

  it('scrolls to the start and back through a bounded window, with nothing missed', async () => {
    const { transcript } = await open('long', numbered(0, 500));
    const scrollUntil = (top: number, wanted: string) =>
      until(async () => {
        const shown = await messages();
        const first = Number(shown[0]!.slice(5));
        if (shown.length > 200 || shown.join() !== numbered(first, first + shown.length).join())
          broken.push(shown);
        await tab.find('region', 'Transcript').evaluate((pane, to) => pane.scrollTo(0, to), top);
        return shown.includes(wanted);
      });
    const broken: string[][] = [];
    await scrollUntil(0, 'line 0');
    transcript.reply('line 500');
    await scrollUntil(1e9, 'line 500');
    expect(broken).toEqual([]);
  });
});

describe('a lost connection', () => {
  let link: CuttableLink;
  beforeEach(async () => {
    link = await CuttableLink.to(rig.url);
    tab = await browser.signedIn(new RawClient({ ...rig.api.credentials, url: link.url }));
  });

  it('is shown, and recovers with each message once', async () => {
    const { id, transcript } = await open('cut', numbered(0, 3));
    link.cut();
    await tab.shows('The connection to the hub is lost');
    for (const line of numbered(3, 6)) transcript.reply(line);
    await rig.session(id, { reply: 'line 5' });
    link.mend();
    await tab.shows('line 5');

    await rig.hub.stop();
    transcript.reply('line 6');
    await rig.startHub();
    await tab.shows('line 6');
    transcript.reply('line 7');
    await tab.shows('line 7');
    expect(await messages()).toEqual(numbered(0, 8));
    expect(await tab.page.getByText('is lost').count()).toBe(0);
  });

  it('never replays a confirmation', async () => {
    const worker = await box.claude();
    await rig.session(worker.id);
    const { id } = await rig.api.call<Proposal>('POST', `sessions/${worker.id}/send`, {
      text: 'SAY no',
    });
    await tab.press('Review');
    link.muteHost();
    await Promise.all([tab.page.waitForRequest(/confirm$/), tab.press('Confirm')]);
    const failed = tab.page.waitForEvent('requestfailed');
    link.cut();
    await failed;
    await tab.shows('The connection to the hub is lost');
    expect(await tab.find('button', 'Confirm').isDisabled()).toBe(true);
    link.mend();
    await tab.press('Cancel');
    await tab.dialog.waitFor({ state: 'detached' });
    expect(await rig.api.get(`proposals/${id}`)).toMatchObject({ state: 'cancelled' });
    expect(worker.prompts).toEqual([]);
  });
});
