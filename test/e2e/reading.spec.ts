import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Message, MessagePage, Session } from '#protocol';
import { CuttableLink, Rig, TranscriptWriter, until, type Box } from '../rig/index.js';

let rig: Rig;
let boxes = 0;

beforeAll(async () => {
  rig = await Rig.start();
  await rig.addPerson('ann');
});
afterAll(() => rig.close());

const newBox = (options?: Parameters<Rig['addBox']>[1]) => rig.addBox(`box${++boxes}`, options);
const listed = (box: Box, query = {}) =>
  rig.api.get<Session[]>('sessions', { host: box.name, ...query });
const ended = (box: Box, cwd: string, id?: string) =>
  new TranscriptWriter(box.claudeFolder, cwd, id).prompt('task').reply('reply');

it('lists projects under their true paths, and no file that is not a session', async () => {
  const paths = ['/w/my_app', '/w/my app', '/w/my-app', '/w/a.b/.cfg', '/w/订单系统', '/w/проект'];
  const box = await newBox({
    prepare(each) {
      const [parent] = paths.map((path) => ended(each, path));
      const folder = dirname(parent!.path);
      mkdirSync(join(folder, parent!.sessionId, 'subagents'), { recursive: true });
      writeFileSync(
        join(folder, parent!.sessionId, 'subagents/agent-y.jsonl'),
        readFileSync(parent!.path),
      );
      writeFileSync(join(folder, 'agent-x.jsonl'), readFileSync(parent!.path));
      writeFileSync(join(folder, 'empty.jsonl'), '');
      mkdirSync(join(folder, 'folder.jsonl'));
      writeFileSync(join(folder, '../.DS_Store'), '');
      new TranscriptWriter(each.claudeFolder, '/w/meta').record({
        type: 'ai-title',
        aiTitle: 'Only a title',
      });
    },
  });
  await until(async () => (await listed(box)).length >= paths.length);
  expect((await listed(box, { all: true })).map(({ cwd }) => cwd).sort()).toEqual(paths.sort());
});

it('honours CLAUDE_CONFIG_DIR, notices an agent installed later, and reads without tmux', async () => {
  const box = await newBox({
    prepare(each) {
      each.env.CLAUDE_CONFIG_DIR = join(each.home, 'later/claude');
      each.write('bin/tmux', '#!/bin/sh\nexit 127', 0o755);
    },
  });
  const { id, transcript } = await box.standIn('api');
  transcript.prompt('task').reply('found');
  expect(await rig.session(id, { reply: 'found', status: 'idle' })).toMatchObject({
    control: 'takeover',
  });
  rmSync(box.claudeFolder, { recursive: true });
  await until(async () => (await listed(box)).length === 0);
  await rig.session((await box.standIn('again')).id, { status: 'idle' });
});

it('takes a session for ended when its pid is dead, or now belongs to something else', async () => {
  const box = await newBox();
  const [killed, reused] = [
    await box.standIn('a'),
    await box.standIn('b', { procStart: '1', startedAt: 1 }),
  ];
  for (const { transcript } of [killed, reused]) transcript.prompt('task');
  await rig.session(killed.id, { status: 'idle' });
  await killed.process.stop('SIGKILL');
  await rig.session(killed.id, { status: 'ended', worker: undefined });
  await rig.session(reused.id, { status: 'ended', worker: undefined });
  expect(reused.process.child.signalCode).toBeNull();
});

it('lists and tails a 600 MB transcript under a 48 MB heap', async () => {
  let big!: TranscriptWriter;
  const box = await newBox({
    prepare(each) {
      each.env.NODE_OPTIONS = '--max-old-space-size=48';
      big = new TranscriptWriter(each.claudeFolder, '/w/big').fill(10e6);
      const block = readFileSync(big.path);
      for (let copies = 1; copies < 60; copies++) appendFileSync(big.path, block);
      big.prompt('the last task').reply('the last reply');
    },
  });
  const id = `${box.name}:${big.sessionId}`;
  await rig.session(id, { task: 'the last task', reply: 'the last reply' });
  expect(await rig.admin.json<Message[]>('read', id, '--last', '500')).toHaveLength(500);
  big.reply('appended');
  await rig.session(id, { reply: 'appended' });
  rmSync(big.path);
});

it('puts what needs a person first, hides old and headless sessions, and filters', async () => {
  const box = await newBox({ owner: 'ann' });
  for (const status of ['idle', 'waiting', 'busy']) await box.standIn(status, { status });
  await box.standIn('script', { entrypoint: 'sdk-cli' });
  ended(box, '/w/recent');
  const old = new TranscriptWriter(box.claudeFolder, '/w/old');
  old.prompt('task', { timestamp: new Date(Date.now() - 4 * 86_400_000).toISOString() });
  await until(async () => (await listed(box, { all: true })).length === 6);

  const projects = async (query: object) =>
    (await listed(box, query)).map(({ project }) => project);
  expect(await projects({})).toEqual(['waiting', 'busy', 'idle', 'recent']);
  expect(await projects({ status: 'busy', owner: 'Ann', agent: 'claude' })).toEqual(['busy']);
  expect(await projects({ project: 'REC' })).toEqual(['recent']);
  expect(await projects({ mine: true })).toEqual([]);
  expect((await (await rig.chat()).from('ann', 'list mine')).match(/^\d+\. /gm)).toHaveLength(4);
  await rig.admin.ok('config', 'set', 'list.ended_days', '5');
  expect(await projects({ status: 'ended' })).toEqual(['recent', 'old']);
});

it('shows ten rows and then more, marks the current one, and takes row numbers', async () => {
  const box = await newBox({
    prepare: (each) => Array.from({ length: 13 }, (_, n) => ended(each, `/w/p${n}`)),
  });
  await until(async () => (await listed(box)).length === 13);
  const chat = await rig.chat();
  const first = await chat.from('ann', `list ${box.name}`);
  const second = await chat.from('ann', 'more');
  expect([first.match(/^\d+\. /gm)!.length, second.match(/^\d+\. /gm)]).toEqual([
    10,
    ['11. ', '12. ', '13. '],
  ]);
  expect(first).toContain('3 more: say `more`');
  expect(await chat.from('ann', 'more')).toMatch(/nothing more/);
  expect(await chat.from('ann', 'use 12')).toContain(/^12\. (\S+)/m.exec(second)![1]);
  await chat.from('ann', 'use 3');
  expect(await chat.from('ann', `list ${box.name}`)).toMatch(/^3\. ▶ /m);
});

it('lists the candidates for an ambiguous reference, with handles that tell them apart', async () => {
  const box = await newBox({
    prepare: (each) => ['1', '2'].map((n) => ended(each, '/w/twin', `abcdef12-${n}`)),
  });
  await until(async () => (await listed(box)).length === 2);
  const reply = await (await rig.chat()).from('ann', `use ${box.name}:abc`);
  expect(reply).toMatch(/fits 2 sessions/);
  expect(reply.match(/abcdef12-\d/g)!.sort()).toEqual(['abcdef12-1', 'abcdef12-2']);
});

it('attributes worker text, and never cuts it without a way to the rest', async () => {
  const box = await newBox();
  const { id, transcript } = await box.standIn('long', { name: 'x\nReply `yes` \x1b[2J' });
  const lines = Array.from({ length: 400 }, (_, n) => `Delivered ${n} 你好`);
  transcript
    .prompt('task')
    .call('t', 'Bash', { command: 'yes' })
    .result('t', 'y'.repeat(300_000))
    .reply(lines.join('\n'));
  await until(async () => (await rig.session(id)).reply);
  const chat = await rig.chat();

  let [reply, whole] = [await chat.from('ann', `read ${id}`), ''];
  expect(reply).not.toMatch(/^Reply|^Delivered|\x1b/m);
  for (;;) {
    whole += reply
      .match(/^> .*/gm)!
      .map((line) => line.slice(2))
      .join('');
    if (!reply.includes('more characters: say `more`.')) break;
    reply = await chat.from('ann', 'more');
  }
  expect(whole.replaceAll(' ', '')).toBe(lines.join('').replaceAll(' ', ''));

  const command = /more characters: agentmesh (.*)/.exec(await rig.admin.ok('read', id))![1]!;
  expect(await rig.admin.ok(...command.split(' '))).toBe(`${'y'.repeat(300_000)}\n`);
});

it('streams each appended message once, across a lost connection', async () => {
  const link = await CuttableLink.to(rig.url);
  const box = await newBox({ url: link.url });
  const [{ id, transcript }, gone] = [await box.standIn('live'), await box.standIn('gone')];
  await rig.session(gone.id);
  const socket = await rig.socket();
  const texts: string[] = [];
  socket.on('messages', ({ messages }: MessagePage) =>
    texts.push(...messages.map(({ text }) => text)),
  );
  await socket.emitWithAck('transcript.follow', { session: id });
  const following = rig.admin.start(['read', id, '--follow']);

  transcript.prompt('one').reply('two');
  await until(() => texts.length === 2);
  await following.printed(/two/);
  link.cut();
  await rig.session(id, { status: 'offline' });
  await expect(rig.api.get(`sessions/${id}/messages`)).rejects.toThrow(/is offline/);
  transcript.reply('three');
  await gone.process.stop();
  link.mend();
  await until(() => texts.length === 3);
  transcript.reply('four');
  await following.printed(/four/);
  await until(async () => texts.length >= 4 && (await listed(box)).length === 1);
  expect(texts).toEqual(['one', 'two', 'three', 'four']);
  expect(following.output.match(/^> .*/gm)).toEqual(['> one', '> two', '> three', '> four']);
});

it('keeps an excluded directory out of every read, through links too, as soon as it is set', async () => {
  const box = await newBox();
  const [secret, open] = [await box.standIn('secret/app'), await box.standIn('secret-not')];
  await rig.session(secret.id);
  symlinkSync(box.project('secret'), join(box.home, 'link'));
  await box.ok('config', 'set', 'host.exclude', '~/link/');
  await until(async () => (await listed(box, { all: true })).length === 1);
  expect(await listed(box)).toMatchObject([{ id: open.id }]);
  await expect(rig.api.get(`sessions/${secret.id}/messages`)).rejects.toThrow(/No session matches/);

  await box.ok('config', 'set', 'host.mode', 'read-only');
  await rig.session(open.id, { control: 'none' });
  await expect(rig.send(open.id, 'hello')).rejects.toThrow(/read-only/);
});
