import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Findings, Hit } from '#features/search';
import type { UsageReport } from '#features/usage';
import type { MessagePage } from '#protocol';
import { Database } from '#sqlite';
import { Rig, ScriptedMessenger, TranscriptWriter, until, type Box } from '../rig/index.js';

let rig: Rig;
let one: Box;
let two: Box;
let retry: TranscriptWriter;

const ended = (box: Box, project: string) =>
  new TranscriptWriter(box.claudeFolder, box.project(project));
const find = (text: string, api = rig.api) => api.get<Findings>('search', { text });
const idsOf = async (text: string) => (await find(text)).hits.map(({ id }) => id);
const found = (text: string) => until(async () => (await find(text)).hits[0]);
const indexOf = (box: Box) => join(box.home, '.agentmesh/host/index.db');

beforeAll(async () => {
  rig = await Rig.start();
  [one, two] = await Promise.all([rig.addBox('one'), rig.addBox('two')]);
  await rig.addPerson('lead');
  retry = ended(one, 'api')
    .prompt('Make the retry logic back off')
    .call('a', 'Edit', { file_path: '/srv/paymentGateway.ts', old_string: 'hunk', new_string: 'y' })
    .result('a', 'toolnoise')
    .reply('已经修复了连接池的超时问题，见 GitHub 上的 Café 分支。');
  ended(two, 'web')
    .prompt('Tidy up')
    .reply(`${'Other things were done. '.repeat(40)}The logic of retries is unchanged.`);
  await until(async () => (await idsOf('retry logic')).length === 2);
});
afterAll(() => rig.close());

it('ranks sessions across hosts, and says how to read each hit', async () => {
  const [best, other] = await rig.admin.json<Hit[]>('search', 'retry', 'logic');
  expect(best).toMatchObject({
    id: `one:${retry.sessionId}`,
    kind: 'prompt',
    snippet: 'Make the retry logic back off',
  });
  expect(other!.snippet).toMatch(/^….*The logic of retries is unchanged\.$/);

  const command = /agentmesh (read .*)/.exec(await rig.admin.ok('search', 'retry logic'))![1]!;
  expect(await rig.admin.ok(...command.split(' '))).toBe('Make the retry logic back off\n');

  const chat = await rig.chat();
  const reply = await chat.from('lead', 'search retry logic');
  expect(await chat.from('lead', /`(read .*?)`/.exec(reply)![1]!)).toContain('> Make the retry');
  expect(await chat.from('lead', 'use 2')).toContain('(claude, two)');
  expect(await chat.from('lead', '搜索超时')).toMatch(/回复[^]*> 已经修复了连接池的超时/);
});

it.each([
  '超时',
  '池',
  '连接池',
  '连接超时',
  '连接池超时',
  '修复连接池超时问题',
  '连接的问题',
  'github',
  'GITHUB',
  'cafe',
  'ｂａｃｋ　ｏｆｆ',
  '超时GitHub',
  'gateway',
  'paymentGateway.ts',
  'paymentgateway',
  '"back" (off*) -',
  'for the back off?',
])('finds %s', async (text) => expect(await idsOf(text)).toEqual([`one:${retry.sessionId}`]));

it.each([
  '时超',
  'toolnoise',
  'hunk',
  'retry OR nothing',
  'NEAR(retry logic)',
  'text:retry',
  'NOT',
  '"',
  '*',
  "'; DROP TABLE logs --",
  '\0',
  '\u0301',
  'ー',
])('takes %j as text, and finds nothing', async (text) => {
  expect(await find(text)).toEqual({ hits: [], hasMore: false, gaps: [] });
});

it('refuses an empty search and an overlong one', async () => {
  await expect(find(' ')).rejects.toThrow('Give the words');
  expect((await rig.admin.run(['search', '长'.repeat(20_000)])).stderr).toContain('at most 500');
});

it('answers a sentence through the model', async () => {
  const model = await ScriptedMessenger.start();
  const values = { 'messenger.base_url': model.url, 'messenger.model': 'scripted' };
  await rig.api.call('PATCH', 'settings', { values });
  model.commands('search retry logic');
  const reply = await (await rig.chat()).from('lead', 'Which session touched the retry logic?');
  expect(reply).toContain('> Make the retry logic back off');
  model.stop();
});

it('masks a secret wherever the snippet cuts it', async () => {
  const secret = `sk-ant-${'Ab1'.repeat(30)}`;
  ended(one, 'keys').prompt(
    `${secret} is the walrus, ${'and so on '.repeat(13)}password=${'hunter2'.repeat(9)}`,
  );
  expect((await found('walrus')).snippet).not.toMatch(/Ab1|hunter2/);
});

it('pages through hits in chat, and onward from a message', async () => {
  for (let n = 0; n < 7; n++) ended(two, `many${n}`).prompt('heron').reply('first').reply('second');
  await until(async () => (await idsOf('heron')).length === 7);
  const chat = await rig.chat();
  const pages = (await chat.from('lead', 'search heron')) + (await chat.from('lead', 'more'));
  expect(new Set(pages.match(/many\d/g)).size).toBe(7);

  const { id, message } = await found('heron');
  const page = await rig.api.get<MessagePage>(`sessions/${id}/messages`, {
    from: message,
    last: 2,
  });
  expect(page.messages.map(({ text }) => text)).toEqual(['heron', 'first']);
});

it("finds a subagent's edit at the call that started it", async () => {
  const parent = ended(one, 'api')
    .prompt('Delegate')
    .call('toolu_sub', 'Agent', { description: 'Do it' });
  const child = new TranscriptWriter(
    one.claudeFolder,
    one.project('api'),
    `${parent.sessionId}/subagents/agent-1`,
  );
  writeFileSync(child.path.replace(/jsonl$/, 'meta.json'), '{"toolUseId":"toolu_sub"}');
  child.common = { isSidechain: true };
  child.call('b', 'Write', { file_path: '/srv/ocelot.ts', content: 'x' });
  await rig.api.get('usage');
  const { id, message, snippet } = await found('ocelot');
  expect([id, snippet]).toEqual([`one:${parent.sessionId}`, '/srv/ocelot.ts']);
  expect(await rig.admin.ok('read', id, '--message', message!)).toContain('Agent: Do it');
});

it('follows a transcript that grows, is replaced and is deleted', async () => {
  const writer = ended(one, 'api').prompt('aardvark');
  await found('aardvark');
  const line = writer.line({ type: 'user', message: { content: 'buffalo' } });
  writer
    .raw('not json\n{"type":"assistant","message":{"content":[7,null],"usage":7}}\n')
    .raw(line.slice(0, 50));
  expect(await idsOf('buffalo')).toEqual([]);
  writer.raw(line.slice(50));
  await found('buffalo');

  writeFileSync(writer.path, `\ufeff${line.replace('buffalo', 'cheetah').replace('\n', '\r\n')}`);
  await found('cheetah');
  expect(await idsOf('aardvark')).toEqual([]);
  rmSync(writer.path);
  await until(async () => (await idsOf('cheetah')).length === 0);
});

it('shows a person only their hosts, and the hub keeps none of the text', async () => {
  const { api } = await rig.addPerson('guest', 'viewer', ['two']);
  expect((await find('retry logic', api)).hits.map(({ host }) => host)).toEqual(['two']);
  await expect(api.get('search', { text: 'retry', host: 'one' })).rejects.toThrow(/one/);
  const { by } = await api.get<UsageReport>('usage');
  expect(by.host.map(({ key }) => key)).toEqual(['two']);
  for (const file of ['hub.db', 'hub.db-wal'])
    expect(readFileSync(join(rig.admin.home, '.agentmesh/hub', file)).includes('back off')).toBe(
      false,
    );
});

it('drops a directory the moment it is excluded, and takes it back', async () => {
  ended(two, 'private').prompt('pangolin').reply('Yes.');
  await found('pangolin');
  const projects = async () =>
    (await rig.api.get<UsageReport>('usage')).by.project.map(({ key }) => key);
  expect(await projects()).toContain('private');

  two.write('.agentmesh/config.toml', `host.exclude = ["${two.project('private')}"]`);
  expect(await idsOf('pangolin')).toEqual([]);
  expect(await projects()).not.toContain('private');
  await until(async () => !(await rig.admin.ok('digest')).includes('private'));

  const index = Database.openReadOnly(indexOf(two));
  await until(() => !index.get("SELECT rowid FROM words WHERE words MATCH 'pangolin'"));
  index.close();

  two.write('.agentmesh/config.toml', 'host.exclude = []');
  await found('pangolin');
  expect(await projects()).toContain('private');
});

it('builds its index again when that is damaged or removed', async () => {
  await one.agent.stop();
  expect((await find('retry logic')).gaps).toMatchObject([
    { host: 'one', reason: { key: 'gap-offline' } },
  ]);
  expect((await rig.admin.run(['search', 'retry', '--json'])).stderr).toContain('one is offline');

  for (const damage of [(file: Buffer) => file.fill('x', 8192), (file: Buffer) => file.fill('x')]) {
    await one.agent.stop();
    rmSync(`${indexOf(one)}-wal`, { force: true });
    writeFileSync(
      indexOf(one),
      damage(Buffer.concat([readFileSync(indexOf(one)), Buffer.alloc(8192)])),
    );
    await one.startAgent();
    expect((await found('连接池')).host).toBe('one');
    expect(one.agent.output).toContain('is being built again');
  }
  rmSync(indexOf(one));
  await found('连接池');
  expect(statSync(indexOf(one)).mode & 0o777).toBe(0o600);
});

it('leaves a backlog to another process, and names the host until that has done', async () => {
  const box = await rig.addBox('big', {
    prepare(each) {
      ended(each, 'api').fill(4e6).prompt('narwhal');
      // Only the indexer has a channel to its parent. It is held at its start until the test lets go.
      const hold = each.write(
        'hold.cjs',
        `if (process.send) while (!require('fs').existsSync('${each.home}/go')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);`,
      );
      each.env.NODE_OPTIONS = `--require ${hold}`;
    },
  });
  try {
    expect(await find('narwhal')).toMatchObject({
      hits: [],
      gaps: [{ host: 'big', reason: { key: 'gap-indexing' } }],
    });
  } finally {
    mkdirSync(join(box.home, 'go'));
  }
  await found('narwhal');
  await until(async () => (await find('narwhal')).gaps.length === 0);
});

it('says that a transcript cannot be read, and still takes in the others', async () => {
  two.write(
    '.pi/agent/sessions/x/new.jsonl',
    `{"type":"session","version":99}\n${'{}\n'.repeat(1e6)}`,
  );
  await until(
    async () => (await rig.api.get<UsageReport>('usage')).gaps[0]?.reason.key === 'gap-unreadable',
  );
  ended(two, 'web').prompt('okapi');
  expect((await found('okapi')).host).toBe('two');
});
