// These are messages that are no command, on a hub with no model.
import type { Proposal } from '#protocol';
import { AcpClient, Rig, type ClaudeWorker, type Teammate } from '../rig/index.js';

let rig: Rig;
let ann: Teammate;
let [api, web]: ClaudeWorker[] = [];
let chat: AcpClient;
let chats = 0;

beforeAll(async () => {
  rig = await Rig.start();
  ann = await rig.addPerson('ann');
  await rig.addPerson('vic', 'viewer');
  const box = await rig.addBox('box', { owner: 'ann' });
  [api, web] = [await box.claude({ project: 'api' }), await box.claude({ project: 'web' })];
  await api.prompt('hello');
  for (const { id } of [api, web]) await rig.session(id, { status: 'idle', control: 'tmux' });
});
afterAll(() => rig.close());
beforeEach(async () => {
  chat = await rig.chat(`dingtalk:d:chat${++chats}:ann`);
  await say('use api');
});
afterEach(async () => {
  for (const { id, state } of await ann.api.get<Proposal[]>('proposals'))
    if (state === 'pending') await ann.api.call('POST', `proposals/${id}/cancel`);
  await chat.bridge.stop();
});

const say = (text: string) => chat.from('ann', text);
const proposalIn = (reply: string) =>
  ann.api.get<Proposal>(`proposals/${/(?:Code: |编号：)(\w+)$/.exec(reply.trim())![1]}`);

async function expectSend(message: string, text: string, ...workers: ClaudeWorker[]) {
  const { state, steps } = await proposalIn(await say(message));
  expect([state, steps]).toMatchObject([
    'pending',
    workers.map(({ id }) => ({ session: id, action: { kind: 'send', text } })),
  ]);
}

it('proposes to send them to the current session, or to the one that they name', async () => {
  for (const text of ['run the tests', 'task done', 'tell me why', '@notes.txt is wrong'])
    await expectSend(text, text, api);
  await expectSend('发送继续', '继续', api);
  await expectSend('tell it to go on', 'go on', api);
  await expectSend('@web use memcached', 'use memcached', web);
  await expectSend('Tell web to use memcached', 'use memcached', web);
  await expectSend('send @api @web pull', 'pull', api, web);
  await expectSend(`引用: "${await say('status web')}"\n\ntry again`, 'try again', web);
  expect(await say('@nobody hello')).toMatch(/No session matches/);
});

it('asks a read-only copy instead, after which a bare yes sends nothing', async () => {
  expect(await say('SAY because')).toMatch(/`ask`[^]*Send this to/);
  expect(await say('ask')).toMatch(/read-only copy|because/);
  expect(await say('yes')).toMatch(/not certain/);
  expect(api.prompts).toEqual(['hello']);
});

it('proposes nothing without a session, or for a viewer', async () => {
  const group = await rig.chat();
  expect(await group.from('ann', 'run the tests')).toMatch(/not a command/);
  await group.from('vic', 'use api');
  expect(await group.from('vic', 'run the tests')).toMatch(/not a command/);
});

it('suggests the nearest command, and sends the words themselves only at the next message', async () => {
  expect(await say('aprove f9sh')).toContain('`approve f9sh`');
  expect(await say('resume web')).toContain('`takeover web`');
  await expectSend('send', 'resume web', api);
  await say('lsit');
  await say('status');
  expect(await say('send')).not.toContain('lsit');
});

it('offers to send what only looked like a command, or a yes that was meant for the worker', async () => {
  for (const text of ['yes', 'use memcached', 'search for other callers of that function']) {
    expect(await say(text)).toMatch(/To send those words to api \(claude, box\)/);
    await expectSend('send', text, api);
    await say('no');
  }
});

it('reminds of the proposal when an answer is nearly a decision', async () => {
  const { code } = await proposalIn(await say('SAY reminded'));
  for (const nearly of ['yep', '👍🏽', '可以', '算了', 'yes please', 'ok?'])
    expect(await proposalIn(await say(nearly))).toMatchObject({ code, state: 'pending' });
  expect(await say('no')).toMatch(/Cancelled/);
});

it('offers to interrupt at `stop`, and says what a stray yes cannot answer', async () => {
  await say('use web');
  await web.prompt('TOOL Bash {"command":"touch x"}', 'waiting');
  const { code } = await rig.request(web.id);
  expect(await say('yes')).toMatch(new RegExp(`Nothing was confirmed[^]*approve ${code}`));
  expect(await say('approve 2zz2')).toContain(`approve ${code}`);
  expect((await proposalIn(await say('stop'))).steps).toMatchObject([
    { session: web.id, action: { kind: 'interrupt' } },
  ]);
  expect(await say('yes')).toMatch(/Interrupted/);
});

it('shows a group nothing of what is open elsewhere, for an "ok" that was meant for a colleague', async () => {
  await say('a private matter');
  const reply = await (await rig.chat()).from('ann', 'ok');
  expect(reply).toMatch(/Nothing was confirmed[^]*`pending`/);
  expect(reply).not.toContain('private matter');
});

it('reads a message that is one flag, many times over', async () => {
  expect(await say(`send ${'--force '.repeat(7500)}hello`)).toMatch(/Send this to/);
});

it('helps with the everyday commands, with one, or with all', async () => {
  const entries = async (text: string) => (await say(text)).match(/^- `.*/gm)!;
  const everyday = await entries('help');
  expect(everyday).toHaveLength(6);
  expect(everyday.filter((line) => line.replaceAll('`', '').length > 40)).toEqual([]);
  expect(await entries('help send')).toEqual([
    expect.stringContaining('`send ['),
    expect.stringContaining('`send /NAME`'),
  ]);
  expect(await entries('帮助 取消关注')).toEqual([expect.stringContaining('`关注`')]);
  expect((await entries('help all')).length).toBeGreaterThan(25);
});
