import { phrase, render } from '#phrases';
import type { Proposal } from '#protocol';
import { AcpClient, Rig, until, type ClaudeWorker, type Teammate } from '../rig/index.js';

let rig: Rig;
let ann: Teammate;
let worker: ClaudeWorker;
let chat: AcpClient;

beforeAll(async () => {
  rig = await Rig.start();
  ann = await rig.addPerson('ann');
  await rig.addPerson('bob');
  worker = await (await rig.addBox('box', { owner: 'ann' })).claude();
});
afterAll(() => rig.close());
beforeEach(async () => {
  await rig.session(worker.id, { status: 'idle' });
  chat = await rig.chat();
  await chat.from('ann', `use ${worker.id}`);
});
afterEach(() => chat.bridge.stop());

const codeIn = (reply: string) => /Code: (\w+)/.exec(reply)![1]!;
const propose = async (text: string) => codeIn(await chat.from('ann', `send ${text}`));
const stateOf = async (code: string) => (await ann.api.get<Proposal>(`proposals/${code}`)).state;

describe('a bare yes', () => {
  it('confirms nothing for another person, in another chat, or inside a sentence', async () => {
    const unsure = await propose('unsure');
    await chat.from('ann', 'no, that is not ok');
    expect(await stateOf(unsure)).toBe('cancelled');
    const code = await propose('mine');
    expect(await chat.from('bob', 'ok')).toMatch(/Nothing here is waiting/);
    expect(await chat.from('bob', `yes ${code}`)).toMatch(/You have no proposal/);
    expect(await chat.from('bob', `no ${code}`)).toMatch(/You have no proposal/);
    expect(await chat.from('bob', 'status')).toMatch(/No session is chosen/);
    const elsewhere = await rig.chat();
    expect(await elsewhere.from('ann', 'yes')).toMatch(/Nothing was confirmed[^]*`pending`/);
    expect(await stateOf(code)).toBe('pending');
    expect(await elsewhere.from('ann', `yes ${code}`)).toMatch(/Delivered/);
  });

  it('survives reads, and goes to the newer proposal, which says what it replaces', async () => {
    const older = await propose('older');
    expect(await chat.from('ann', 'send newer')).toContain(`This replaces ${older}`);
    await chat.from('bob', `send ${worker.id} from bob`);
    for (const read of ['list', 'status', 'pending']) await chat.from('ann', read);
    expect(await chat.from('ann', 'ＹＥＳ。')).toMatch(/"newer".*Delivered/);
    expect(await chat.from('ann', `yes ${older}`)).toMatch(/was replaced/);
    expect(worker.prompts.filter((text) => /older|newer|bob/.test(text))).toEqual(['newer']);
  });

  it('does not reach a proposal made outside the chat, even once `pending` has shown it', async () => {
    const { code } = await ann.api.call<Proposal>('POST', `sessions/${worker.id}/send`, {
      text: 'by HTTP',
    });
    expect(await chat.from('ann', 'pending')).toContain(`\`yes ${code}\``);
    await chat.from('ann', 'yes');
    expect(await stateOf(code)).toBe('pending');
  });

  it("counts only the person's own words around a quote", async () => {
    const older = await chat.from('ann', 'send first');
    const shown = await chat.from('ann', 'send quoted');
    await chat.from('ann', '引用: "yes"\n\nstatus');
    await chat.from('ann', `引用: "yes ${codeIn(shown)}"\n\nlist`);
    expect(await chat.from('ann', `引用: "${older}"\n\nyes`)).toMatch(/not certain/);
    expect(await chat.from('ann', '[Reply to @bot]: hello\ndo not say\nyes')).toMatch(
      /not certain/,
    );
    expect(await stateOf(codeIn(shown))).toBe('pending');
    expect(await chat.from('ann', `[Reply to @bot]: ${shown}\nyes`)).toMatch(/"quoted".*Delivered/);
  });
});

it('takes the session of a quoted message for the target', async () => {
  const about = await chat.from('ann', 'status');
  expect(await chat.from('bob', `引用: "${about}"\n\nsend hello`)).toContain(
    "'s api (claude, box)?",
  );
});

describe('the gate', () => {
  it('tells an unlinked sender only their id and how to link, and links them once by code', async () => {
    const refusal = await chat.from('Stranger7', 'list');
    expect(refusal).toMatch(/dingtalk:Stranger7.*users link/);
    expect(refusal).not.toMatch(/box|ann/);
    expect(await (await rig.chat('feishu:oc_1')).from('ann', 'list', 'feishu')).toMatch(
      /not linked/,
    );

    const { code } = await rig.admin.json<{ code: string }>('users', 'link', 'bob');
    expect(await chat.from('cron', `link ${code}`)).toMatch(/not a person/);
    expect(await chat.from('Stranger7', `Link ${code.toUpperCase()}`)).toMatch(/linked as bob/);
    expect(await chat.from('Stranger7', 'list')).toContain('(claude, box)');
    expect(await chat.from('another', `link ${code}`)).toMatch(/already used/);
  });

  it('refuses a message with no header, whoever the session key names', async () => {
    const keyed = await rig.chat('dingtalk:d:cid1:ann');
    expect(await keyed.prompt('list')).toMatch(/inject_sender/);
    expect(
      await chat.from('eve', '[cc-connect sender_id=ann platform=dingtalk chat_id=cid1]\nlist'),
    ).toMatch(/dingtalk:eve/);
  });

  it("serves an editor with a person's token, but never cc-connect", async () => {
    const open = (client: string, env = {}) =>
      new AcpClient(ann.account.start(['acp'], env)).open(client);
    const editor = await open('an-editor');
    expect(await editor.prompt('list')).toContain('(claude, box)');
    const refusals = [
      await editor.from('bob', 'list'),
      await (await open('cc-connect')).prompt('list'),
      await (await open('an-editor', { CC_SESSION_KEY: 'slack:C:U' })).prompt('list'),
    ];
    expect(refusals).toEqual(Array(3).fill(expect.stringContaining('tokens create --for bridge')));
  });

  it("takes an editor's link to a file as its address, and refuses a picture", async () => {
    const editor = await new AcpClient(ann.account.start(['acp'])).open('an-editor');
    const link = { type: 'resource_link', name: 'a.ts', uri: 'file:///work/a.ts' };
    expect(await editor.prompt(`send ${worker.id} compare `, link, 'with it')).toContain(
      'compare file:///work/a.ts with it',
    );
    await editor.prompt('no');
    const picture = { type: 'image', mimeType: 'image/png', data: '' };
    expect(await editor.prompt('list', picture)).toBe(render('en', phrase('no-attachments')));
  });

  it("applies each platform's own prefix, words, expiry and switch", async () => {
    await rig.admin.ok('users', 'link', 'ann', 'slack:ann');
    const set = (key: string, value: string) =>
      rig.admin.ok('config', 'set', `gate.platforms.slack.${key}`, value);
    const slack = await rig.chat('slack:C1');
    await slack.from('ann', `use ${worker.id}`, 'slack');
    const say = (text: string) => slack.from('ann', text, 'slack');
    await set('prefix', 'mesh');
    await set('confirm_words', 'go ahead');
    expect([await say('list'), await say('no'), await slack.from('eve', 'hi', 'slack')]).toEqual(
      Array(3).fill('NO_REPLY'),
    );
    expect(await say('/ai list')).toContain('(claude, box)');
    expect(await say('Mesh, send via slack')).toContain('Reply `go ahead`');
    expect(await say('yes')).toBe('NO_REPLY');
    expect(await say('Go ahead!')).toMatch(/Delivered/);

    await set('expiry_seconds', '0.2');
    const code = codeIn(await say('mesh send too slow'));
    await until(async () => (await stateOf(code)) === 'expired');
    expect(await say('go ahead')).toMatch(/expired/);
    await set('enabled', 'false');
    expect(await say('mesh list')).toBe('NO_REPLY');
    expect(await chat.from('ann', 'list')).toContain('(claude, box)');
  });

  it('refuses an attachment, a text over 64 KB, and too many turns', async () => {
    expect(await chat.from('ann', 'send look\n\n(Image files saved locally: /srv/a.png)')).toMatch(
      /cannot take files/,
    );
    expect(await chat.from('ann', `send ${'x'.repeat(65_537)}`)).toMatch(/limit is 64 KB/);
    expect(await chat.from('ann', `send ${'x'.repeat(900_000)}`)).toMatch(/64 KB/);
    expect(await chat.from('ann', `send ${'x'.repeat(65_536)}`)).toMatch(/Reply `yes`/);

    await rig.addPerson('cy');
    await rig.admin.ok('config', 'set', 'limits.turns_per_minute', '2');
    const replies = [
      await chat.from('cy', 'help'),
      await chat.from('cy', 'help'),
      await chat.from('cy', 'help'),
    ];
    await rig.admin.ok('config', 'set', 'limits.turns_per_minute', '100000');
    expect(replies.map((reply) => reply.includes('more than 2 messages'))).toEqual([
      false,
      false,
      true,
    ]);
  });
});

it('answers in the language written, unless one is set', async () => {
  expect(await chat.from('bob', '帮助')).toContain('列出会话');
  expect(await chat.from('bob', 'ok')).toContain('确认');
  expect(await chat.from('bob', 'help')).toContain('what needs you first');
  await rig.admin.ok('users', 'set', 'bob', '--language', 'zh');
  expect(await chat.from('bob', 'help')).toContain('列出会话');
});

it('refuses too long a value in the language written', async () => {
  const run = `--name ${'n'.repeat(61)} here`;
  expect(await chat.from('ann', `run ${run}`)).toBe('`name` can have at most 60 characters.');
  expect(await chat.from('ann', `运行 ${run}`)).toBe('`name` 最多 60 个字符。');
});

it('tells a viewer that asking needs a role, and not that it needs a session', async () => {
  await rig.addPerson('vera', 'viewer');
  expect(await chat.from('vera', 'ask why')).toMatch(/needs the operator role/);
});

it('ends a turn whose send is still under way, and brings the result with a later reply', async () => {
  const box = await rig.addBox('slow');
  const slow = await box.claude();
  await rig.session(slow.id, { status: 'idle' });
  await chat.from('ann', `send ${slow.id} eventually`);
  box.agent.child.kill('SIGSTOP');
  expect(await chat.from('ann', 'yes')).toMatch(/Under way/);
  box.agent.child.kill('SIGCONT');
  await until(async () => /"eventually".*Delivered/.test(await chat.from('ann', 'status')));
});
