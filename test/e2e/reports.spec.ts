import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import type { Digest } from '#features/digest';
import {
  Browser,
  Rig,
  SCREENS,
  TranscriptWriter,
  until,
  type Box,
  type StandIn,
} from '../rig/index.js';

const HOSTILE =
  '<img src=x onerror=alert(1)> ![x](http://127.0.0.1/x) and `a<b>`\n## User\n```\nunclosed';

let rig: Rig;
let box: Box;
let long: StandIn;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
  long = await box.standIn('api');
  const { transcript } = long;
  for (let step = 0; step < 600; step++) {
    transcript.common = { timestamp: new Date(Date.now() - (600 - step) * 3e6).toISOString() };
    transcript
      .prompt(`Step ${step}`)
      .reply(step === 200 ? `The retry logic is here. ${HOSTILE}` : `Did ${step}`);
  }
  transcript.common = {};
  const { leaf } = transcript;
  transcript.prompt('Abandoned').reply('Abandoned too').leaf = leaf;
  transcript
    .prompt('Last')
    .call('c', 'Bash', { command: 'ls' })
    .result('c', `${'x'.repeat(300_000)}END`)
    .reply('All done.');
  await rig.session(long.id, { reply: 'All done.' });
});
afterAll(() => rig.close());

it('digests what waits, failed, finished and goes on, and names an offline host', async () => {
  const away = await rig.addBox('away');
  await away.agent.stop();
  await rig.hostIs('away', 'offline');
  const statuses = { asks: 'waiting', works: 'busy', dies: 'busy', errs: 'idle' } as const;
  for (const [project, status] of Object.entries(statuses)) {
    const { id, transcript, process } = await box.standIn(project, { status });
    transcript.prompt(`Task of ${project}`);
    if (project === 'errs')
      transcript.record({
        type: 'assistant',
        isApiErrorMessage: true,
        message: { content: 'Overloaded' },
      });
    await rig.session(id, { status, task: `Task of ${project}` });
    if (project === 'dies') await process.stop();
  }
  const old = new TranscriptWriter(box.claudeFolder, box.project('old'));
  old.common = { timestamp: new Date(Date.now() - 2 * 86_400_000).toISOString() };
  await rig.session(`box:${old.prompt('Earlier').reply('Long ago').sessionId}`, {
    reply: 'Long ago',
  });

  const digest = async (...period: string[]) =>
    (await rig.admin.json<Digest>('digest', ...period)).hosts.find(({ host }) => host === 'box')!;
  await until(async () => (await digest()).failed.length === 2);
  expect(await digest()).toMatchObject({
    waiting: [{ project: 'asks' }],
    working: [{ project: 'works' }],
    finished: [{ project: 'api' }],
  });
  expect((await digest('3d')).finished).toHaveLength(2);

  await rig.addPerson('lead');
  const reply = await (await rig.chat()).from('lead', 'digest 8h');
  for (const part of ['away · offline', 'box · Failed (2)', 'ended in mid-turn', '> All done.'])
    expect(reply).toContain(part);
  expect(
    (await (await rig.addPerson('guest', 'viewer', [])).api.get<Digest>('digest')).hosts,
  ).toEqual([]);
});

it('exports the whole conversation, in which a message stays text', async () => {
  const markdown = await rig.admin.ok('export', long.id);
  expect(markdown.match(/(?<=^> Step )\d+/gm)!.map(Number)).toEqual([...Array(600).keys()]);
  expect(markdown).toContain(`${'x'.repeat(300_000)}END`);
  expect(markdown).not.toContain('Abandoned');
  const html = new MarkdownIt({ html: true }).render(markdown);
  expect(html).not.toContain('<img');
  expect(html).toContain('<code>a&lt;b&gt;</code>');
  expect(html.match(/<h2>User ·/g)).toHaveLength(601);

  await rig.admin.ok('export', long.id, '-o', 'out.md');
  expect((await rig.admin.run(['export', long.id, '-o', 'out.md'])).stderr).toContain('exists');
  expect(readFileSync(join(rig.admin.home, 'out.md'), 'utf8')).toBe(markdown);
});

describe('in the console', () => {
  let browser: Browser;
  beforeAll(async () => {
    const script = `git init -q; seq 1 40 > retry.ts; git add .; git -c user.name=Test -c user.email=test@example.com commit -qm first
      seq 1 40 | sed 's/^20$/const backOff = true;/' > retry.ts; echo '<script>alert(1)</script>' > new.html; printf '\\0' > logo.png`;
    execFileSync('sh', ['-ec', script], { cwd: box.project('api'), env: box.env });
    browser = await Browser.start(rig.account('browser'));
  });
  afterAll(() => browser.close());

  it.each([
    ['desktop', 'light'],
    ['phone', 'dark'],
  ] as const)(
    'on a %s, in %s: a hit opens at its message, and each report shows',
    async (screen, colorScheme) => {
      const tab = await browser.signedIn(rig.api, { ...SCREENS[screen], colorScheme });
      const { page } = tab;
      const check = async () => expect(await tab.faults()).toEqual([]);
      await tab.find('link', 'Search').click();
      await page.getByRole('searchbox', { name: 'Search' }).fill('retry logic');
      await page.locator('mark', { hasText: 'retry' }).waitFor();
      await check();

      await page.locator('a.hit').click();
      const found = page.locator('[data-message][aria-current]');
      expect(await found.innerText()).toContain('The retry logic is here.');
      await until(async () => ((await found.boundingBox())!.y - 100) ** 2 < 300 ** 2);
      await check();
      await tab.page.getByText('Step 225', { exact: true }).scrollIntoViewIfNeeded();
      await tab.shows('Did 240');
      await tab.press('Latest');
      await tab.shows('All done.');

      await tab.find('link', 'Changes').click();
      for (const text of ['+const backOff = true;', '+<script>alert(1)</script>', 'binary, 1B'])
        await tab.shows(text);
      await check();

      await tab.press('More actions');
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        tab.find('menuitem', 'Export as Markdown').click(),
      ]);
      expect(readFileSync(await download.path(), 'utf8')).toMatch(/^# api\n/);

      await tab.find('link', 'Reports').click();
      await tab.shows('cut off');
      await check();
      await tab.find('link', 'Usage').click();
      for (const text of ['By model', 'Context of live sessions', 'away is offline'])
        await tab.shows(text);
      expect(await page.getByRole('listitem').count()).toBeGreaterThan(15);
      await check();
      await browser.closeTabs();
    },
  );
});
