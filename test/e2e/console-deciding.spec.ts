import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import type { Proposal, TokenInfo } from '#protocol';
import {
  Browser,
  Rig,
  SCREENS,
  until,
  type Box,
  type ClaudeWorker,
  type Tab,
} from '../rig/index.js';

let rig: Rig;
let browser: Browser;
let box: Box;
let worker: ClaudeWorker;
let tab: Tab;

beforeAll(async () => {
  rig = await Rig.start();
  browser = await Browser.start(rig.account('browser'));
  box = await rig.addBox('box');
  worker = await box.claude();
  await rig.session(worker.id, { control: 'tmux' });
});
beforeEach(async () => void (tab = await browser.signedIn(rig.api)));
afterEach(async () => {
  await browser.closeTabs();
  for (const { code } of await rig.api.get<{ code: string }[]>('requests'))
    await rig.step(await rig.api.call('POST', `requests/${code}/deny`));
  for (const { code, state } of await rig.api.get<Proposal[]>('proposals'))
    if (state === 'pending') await rig.api.call('POST', `proposals/${code}/cancel`);
  await worker.is('idle');
});
afterAll(async () => {
  await browser.close();
  await rig.close();
});

const use = (tool: string, input: object) => `TOOL ${tool} ${JSON.stringify(input)}`;
const raise = async (prompt: string, by = worker) => {
  await rig.step(await rig.send(by.id, prompt));
  return rig.request(by.id);
};
const asks = (...texts: string[]) =>
  use('AskUserQuestion', {
    questions: texts.map((question) => ({
      question,
      header: question.slice(0, 8),
      multiSelect: false,
      options: ['5', '10', '20'].map((label) => ({ label, description: 'of them' })),
    })),
  });
const modelSaw = (text: string) =>
  until(() =>
    JSON.stringify(rig.model.requests.at(-1)!.messages).includes(JSON.stringify(text).slice(1, -1)),
  );
const proposalsMade = async () => (await rig.api.get<Proposal[]>('audit/proposals')).length;

describe('an answer', () => {
  it("arrives as it was typed, though it looks like chat's numbers and separators", async () => {
    await raise(asks('Retries?', 'Port?', 'Then?', 'Workers?'));
    for (const [at, words] of ['3', '8080', 'lint; test'].entries())
      await tab.page.getByLabel('Or in your own words').nth(at).fill(words);
    await tab.find('radio', /^10/).nth(3).check();
    await tab.press('Answer');
    expect(
      await modelSaw('"Retries?"="3", "Port?"="8080", "Then?"="lint; test", "Workers?"="10"'),
    ).toBe(true);
  });

  it('is taken over HTTP as data or as words, but not as both', async () => {
    const { code } = await raise(asks('Port?'));
    const answer = (body: object) =>
      rig.api.call<Proposal>('POST', `requests/${code}/answer`, body);
    for (const body of [{}, { answer: '1', choices: ['1'] }, { choices: [3] }, { choices: [[]] }])
      await expect(answer(body)).rejects.toThrow(/either answer, or choices/);
    await rig.step(await answer({ answer: '3' }));
    await modelSaw('"Port?"="20"');
  });

  it('says why it failed, and stays in its field', async () => {
    await raise(asks('Port?'));
    await tab.fill('Or in your own words', '\u200b');
    await tab.press('Answer');
    await tab.shows(/or answer in words/);
    expect(await tab.page.getByLabel('Or in your own words').inputValue()).toBe('\u200b');
  });
});

describe('what a person typed', () => {
  it('survives a failure in the messenger, a consult and a new session', async () => {
    await tab.page.route(/\/api\/(chat|.*\/ask)$/, (route) => route.abort());
    await tab.page.goto('/messenger');
    await tab.fill('A command, or just say it', 'a long thought');
    await tab.press('Send');
    await tab.shows('Cannot reach');
    expect(await tab.page.getByRole('textbox').inputValue()).toBe('a long thought');

    await tab.page.goto(`/s/${worker.id}`);
    await tab.press('Ask');
    await tab.fill(/Ask a read-only copy/, 'a long question');
    await tab.press('Ask now');
    await tab.shows('Cannot reach');
    await tab.find('link', 'Board').click();

    await tab.press('New session');
    await tab.fill('Workspace or directory', worker.cwd);
    await tab.fill('First prompt', 'a long prompt');
    await tab.press('Review');
    await tab.press('Cancel');
    expect(await tab.page.getByLabel('First prompt').inputValue()).toBe('a long prompt');
    await tab.page.goBack();
    expect(await tab.page.getByRole('textbox').inputValue()).toBe('a long question');
  });
});

/** Clicks in the same turn of the page's loop as the change that makes `button` fit `ready`. */
async function clickAtOnce(ready: string, selector: string): Promise<() => Promise<unknown>> {
  await tab.page.evaluate(`void (window.clicked = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!(${ready})) return;
      observer.disconnect();
      const sent = [];
      const { fetch } = window;
      window.fetch = (path, options) => {
        if (options?.method === 'POST') sent.push(path);
        return fetch(path, options);
      };
      document.querySelector('${selector}').click();
      resolve(sent);
    });
    observer.observe(document.body, { childList: true, subtree: true });
  }))`);
  return () => tab.page.evaluate('window.clicked');
}

describe('a button that confirms', () => {
  it('takes no click when it has just appeared or moved, and then takes one', async () => {
    const other = await box.claude({ project: 'other' });
    await rig.session(other.id, { control: 'tmux' });
    const cards = 'document.querySelectorAll(".request").length';
    const sentOnAppearing = await clickAtOnce(`${cards} === 1`, '.request .primary');
    const first = await raise(use('Bash', { command: 'touch first' }));
    expect(await sentOnAppearing()).toEqual([]);
    await tab.shows('had just appeared or moved');

    await raise(use('Bash', { command: 'touch unread' }), other);
    await tab.find('button', 'Approve').nth(1).click({ trial: true });
    const sentOnMoving = await clickAtOnce(`${cards} === 1`, '.request .primary');
    await rig.api.call('POST', `requests/${first.code}/deny`);
    expect(await sentOnMoving()).toEqual([]);

    await tab.press('Approve');
    await other.until(() => existsSync(join(other.cwd, 'unread')));
    other.close();
  });

  it('takes none as its dialog opens, or as a dialog above it closes', async () => {
    await raise(use('Bash', { command: 'touch beneath' }));
    await rig.api.call('POST', `sessions/${worker.id}/send`, { text: 'later' });
    const dialog = 'document.querySelector("[role=dialog]")';
    const sentOnOpening = await clickAtOnce(dialog, '[role=dialog] .primary');
    await tab.press('Review');
    expect(await sentOnOpening()).toEqual([]);

    await tab.find('button', 'Confirm').click({ trial: true });
    const sentOnClosing = await clickAtOnce(`!${dialog}`, '.request .primary');
    await tab.press('Close');
    expect(await sentOnClosing()).toEqual([]);
  });
});

describe('a double click', () => {
  it('makes one proposal, as does a second Enter', async () => {
    const before = await proposalsMade();
    await tab.page.goto(`/s/${worker.id}`);
    await tab.fill(/A message to type/, 'once');
    const release = await tab.holdAnswers(/\/send$/);
    await tab.find('button', 'Review').dblclick();
    await tab.page.getByLabel(/A message to type/).press('Enter');
    release();
    await tab.press('Cancel');
    await tab.dialog.waitFor({ state: 'detached' });
    expect(await proposalsMade()).toBe(before + 1);
  });

  it('makes one token, and does not close the dialog that shows it', async () => {
    const count = async () => (await rig.api.get<TokenInfo[]>('tokens')).length;
    const before = await count();
    await tab.page.goto('/settings/tokens');
    const release = await tab.holdAnswers(/\/tokens$/);
    await tab.find('button', 'Create').dblclick();
    release();
    await tab.shows('It is shown only now.');
    await tab.page.mouse.click(5, 700);
    await tab.press('Close');
    expect(await count()).toBe(before + 1);
  });
});

it('shows what a Write would remove, in the console, the CLI and chat', async () => {
  const file_path = join(worker.cwd, 'notes.txt');
  writeFileSync(file_path, 'kept\nprecious\n');
  await rig.step(await rig.send(worker.id, use('Read', { file_path })));
  await worker.is('idle');
  await raise(use('Write', { file_path, content: 'kept\nnew!\n' }).replace('!', '\\u202e'));
  await tab.shows('It replaces the existing file');
  expect(await tab.page.locator('.request .removed').innerText()).toContain('-precious');
  await rig.addPerson('ann');
  for (const text of [
    await rig.admin.ok('requests'),
    await (await rig.chat()).from('ann', 'requests'),
  ])
    expect(text).toMatch(/replaces the existing file [^]*\n kept\n-precious\n\+new<U\+202E>\n/);
});

it('tells of a failure that no handler catches, and of a view that cannot be loaded', async () => {
  await tab.page.evaluate('void Promise.reject(new Error("stray failure"))');
  await tab.shows('stray failure');
  await tab.page.route(/UsageView|DigestView/, (route) => route.abort());
  await tab.find('link', 'Reports').click();
  await tab.shows(/DigestView/);
  expect(await tab.find('heading', 'Board').isVisible()).toBe(true);
});

describe.each(['desktop', 'phone'] as const)('on a %s, what is to be approved', (screen) => {
  const command = `touch a\n${'echo some padding here\n'.repeat(40)}rm -rf build`;
  /** With the button in view, the end of the text must not be hidden in a box of its own. */
  const isWhole = (text: Locator) =>
    text.evaluate(
      (box) => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth,
    );
  beforeEach(async () => void (tab = await browser.signedIn(rig.api, SCREENS[screen])));

  it('is shown to its last line, in a request and in a proposal', async () => {
    await raise(use('Bash', { command }));
    const card = tab.page.locator('.request');
    await tab.find('button', 'Deny').waitFor();
    expect((await card.boundingBox())!.height).toBeLessThan(500);
    expect(await tab.find('button', 'Approve').count()).toBe(0);
    await tab.press('Show all of it');
    await tab.find('button', 'Approve').waitFor();
    expect(await card.locator('pre:focus').innerText()).toBe(command);
    expect(await isWhole(card.locator('pre'))).toBe(true);
    await tab.page.goto(`/s/${worker.id}`);
    await tab.shows('42 lines');
    await tab.fill(/A message to type/, command);
    await tab.press('Review');
    expect(await isWhole(tab.dialog.locator('pre'))).toBe(true);
    expect(await tab.faults()).toEqual([]);
  });
});
