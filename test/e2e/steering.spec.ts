// A message can go into a running turn, and is reported as queued and as delivered apart.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Message, Proposal } from '#protocol';
import { Rig, TmuxTap, until, type Box, type ClaudeWorker, type Teammate } from '../rig/index.js';

const QUESTION = {
  question: 'Which?',
  header: 'Store',
  multiSelect: false,
  options: ['Redis', 'Files'].map((label) => ({ label, description: label })),
};

let rig: Rig;
let box: Box;
let bob: Teammate;
let worker: ClaudeWorker;
let tap: TmuxTap;
let gates = 0;

beforeAll(async () => {
  rig = await Rig.start();
  await rig.addPerson('ann');
  bob = await rig.addPerson('bob');
  box = await rig.addBox('box', { prepare: (each) => (tap = new TmuxTap(each)) });
  box.write('gate.sh', 'until [ -e "$1" ]; do sleep 0.05; done; echo "work went on"');
  const permissions = { allow: [`Bash(sh ${box.home}/gate.sh *)`] };
  box.write('.claude/settings.json', JSON.stringify({ permissions }));
});
afterAll(() => rig.close());
afterEach(() => worker.close());

async function start(version: '2.1.358' | '2.1.150' = '2.1.358') {
  worker = await box.claude({ version });
  await rig.session(worker.id, { status: 'idle', control: 'tmux' });
}

/** It gives a prompt whose tool call runs until `open` is called. */
function gated() {
  const gate = join(box.home, `gate-${++gates}`);
  const prompt = `TOOL Bash ${JSON.stringify({ command: `sh ${box.home}/gate.sh ${gate}` })}`;
  return { prompt, open: () => writeFileSync(gate, '') };
}

const inTool = () => until(async () => (await rig.session(worker.id)).tool);

async function work() {
  const { prompt, open } = gated();
  await rig.step(await rig.send(worker.id, prompt), 'done');
  await inTool();
  return open;
}

async function send(text: string, flags: object, api = rig.api) {
  const { id } = await api.call<Proposal>('POST', `sessions/${worker.id}/send`, { text, ...flags });
  return api.call<Proposal>('POST', `proposals/${id}/confirm`);
}

const messages = async () =>
  (await rig.api.get<{ messages: Message[] }>(`sessions/${worker.id}/messages`, { last: 100 }))
    .messages;
const prompts = async () =>
  (await messages()).filter(({ role }) => role === 'user').map(({ text }) => text);

it('reaches the running turn ahead of what waits, and lets its work go on', async () => {
  await start();
  const open = await work();
  const { turn } = await rig.session(worker.id);
  const later = await send('SAY later', {}, bob.api);
  await rig.step(later, 'wait-busy', bob.api);
  const [first, second] = [
    await send('use redis', { now: true }),
    await send('and\ntest it', { now: true }),
  ];
  expect(first.steps[0]!.notes).toEqual([{ key: 'goes-mid-turn' }]);
  for (const each of [first, second])
    expect(await rig.step(each, 'queued')).toMatchObject({ state: 'dispatched' });
  expect(JSON.stringify(rig.model.requests)).not.toContain('use redis');

  open();
  for (const each of [first, second])
    expect(await rig.step(each)).toMatchObject({ state: 'done', reason: { key: 'delivered' } });
  await rig.session(worker.id, { status: 'idle', reply: 'later' });
  expect((await prompts()).slice(1)).toEqual(['use redis', 'and\ntest it', 'SAY later']);
  expect((await messages()).map(({ text }) => text)).toContain('work went on');
  expect(await rig.api.get(`sessions/${worker.id}/turns/${turn}`)).toMatchObject({
    state: 'finished',
  });
});

it('takes one message while talking, and tells the end of the turn once', async () => {
  await start();
  const chat = await rig.chat();
  const heard: string[] = [];
  const say = async (text: string) => heard[heard.push(await chat.from('ann', text)) - 1]!;
  const { prompt, open } = gated();
  for (const text of [`talk ${worker.id}`, 'yes', prompt]) await say(text);
  await inTool();
  expect(await say('use memcached')).toMatch(/Queued in the agent/);
  const from = heard.length;
  open();
  // A turn this short can end before the host has seen the message arrive.
  const told = () =>
    heard
      .slice(from)
      .join('\n')
      .match(/Delivered|has finished|stopped/g) ?? [];
  await until(async () => (await say('help')) && told().length > 1);
  await say('help');
  expect([...told()].sort()).toEqual(['Delivered', 'has finished']);
  await chat.bridge.stop();
});

it.each([
  ['finished', (name: string) => rig.model.release(name)],
  ['interrupted', () => rig.admin.ok('interrupt', worker.id, '--yes')],
])('delivers what is queued during an answer that is %s', async (name, end) => {
  await start();
  await rig.step(await rig.send(worker.id, `HOLD ${name}`), 'done');
  await rig.session(worker.id, { status: 'busy' });
  const sent = [await send('one', { now: true }), await send('SAY two', { now: true })];
  for (const each of sent) await rig.step(each, 'queued');
  await end(name);
  for (const each of sent) expect(await rig.step(each)).toMatchObject({ state: 'done' });
  await rig.session(worker.id, { status: 'idle', reply: 'two' });
});

it.each([
  ['Bash', () => ({ command: 'touch raced' })],
  ['Write', () => ({ file_path: join(worker.cwd, 'raced'), content: 'x' })],
  ['AskUserQuestion', () => ({ questions: [QUESTION] })],
])('answers no dialog of %s that opens between the paste and Enter', async (tool, input) => {
  await start();
  await work();
  rig.model.furtherCalls.push({ tool, input: input() });
  const isWaiting = `grep -q '"waiting"' ${box.claudeFolder}/sessions/${worker.pid}.json`;
  tap.runAfterNextPaste(`touch ${box.home}/gate-${gates}; until ${isWaiting}; do sleep 0.05; done`);
  const sent = await send('1', { now: true });
  await rig.step(sent, 'queued');

  const held = await send('SAY held', { now: true });
  await rig.step(held, 'wait-dialog');
  await rig.request(worker.id);
  await rig.admin.ok('interrupt', worker.id, '--yes');
  for (const each of [sent, held]) expect(await rig.step(each)).toMatchObject({ state: 'done' });
  expect(existsSync(join(worker.cwd, 'raced'))).toBe(false);
  expect(JSON.stringify(await messages())).not.toMatch(/answered/i);
});

it('keeps following what is queued, and takes more, after the hub or the host restarts', async () => {
  await start();
  const open = await work();
  const first = await send('one', { now: true });
  await rig.step(first, 'queued');
  await rig.hub.stop();
  await rig.startHub();
  await rig.hostIs('box', 'online');
  const second = await send('two', { now: true });
  await rig.step(second, 'queued');

  await box.agent.stop();
  await rig.step(first, 'wait-answer');
  await box.startAgent();
  for (const each of [first, second]) await rig.step(each, 'queued');
  open();
  for (const each of [first, second]) expect(await rig.step(each)).toMatchObject({ state: 'done' });
  expect((await prompts()).slice(1)).toEqual(['one', 'two']);
});

it('waits for a draft, and says when the worker ends before reading the message', async () => {
  await start();
  const open = await work();
  await worker.type('my draft');
  const sent = await send('use redis', { now: true });
  await rig.step(sent, 'wait-draft');
  worker.keys('C-u');
  await rig.step(sent, 'queued');
  process.kill(worker.pid, 'SIGKILL');
  expect(await rig.step(sent)).toMatchObject({
    state: 'failed',
    reason: { key: 'queued-then-ended' },
  });
  open();
});

it("waits and says so on a version whose dialogs take Enter, ahead of its author's messages only", async () => {
  await start('2.1.150');
  const open = await work();
  await send('SAY bob', {}, bob.api);
  await send('SAY mine', {});
  const urgent = await send('SAY urgent', { now: true });
  await send('SAY urgent too', { now: true });
  expect(urgent.steps[0]!.notes).toEqual([{ key: 'wait-unsteerable' }]);
  await rig.step(urgent, 'wait-unsteerable');
  open();
  await rig.session(worker.id, { status: 'idle', reply: 'mine' });
  expect(worker.prompts.slice(1)).toEqual(['SAY bob', 'SAY urgent', 'SAY urgent too', 'SAY mine']);
});

it('sends what follows an interruption ahead of my waiting messages', async () => {
  await start();
  await work();
  await send('SAY mine', {});
  await send('SAY instead', { interrupt: true });
  await rig.session(worker.id, { status: 'idle', reply: 'mine' });
  expect((await prompts()).slice(-2)).toEqual(['SAY instead', 'SAY mine']);
});

it('follows a message through a compaction, and clears away one that was interrupted', async () => {
  const gate = join(box.home, 'gate-of-compaction');
  const hooks = [{ type: 'command', command: `sh ${box.home}/gate.sh ${gate}` }];
  box.write(
    'work/api/.claude/settings.json',
    JSON.stringify({ hooks: { PreCompact: [{ hooks }] } }),
  );
  await start();
  await worker.prompt('SAY ready');
  const stopped = await send('/compact', {});
  await rig.step(stopped, 'command-running');
  await rig.session(worker.id, { status: 'busy' });
  await rig.admin.ok('interrupt', worker.id, '--yes');
  expect(await rig.step(stopped)).not.toMatchObject({ state: 'done' });
  await worker.shows(/─\n❯\s*\n─/);

  const compaction = await send('/compact', {});
  await rig.step(compaction, 'command-running');
  const sent = await send('SAY meanwhile', { now: true });
  await rig.step(sent, 'queued');
  writeFileSync(gate, '');
  for (const each of [compaction, sent])
    expect(await rig.step(each)).toMatchObject({ state: 'done' });
});

it("follows a message for as long as a hook of the user's keeps it from the transcript", async () => {
  const gate = join(box.home, 'gate-of-hook');
  const hooks = [{ type: 'command', command: `sh ${box.home}/gate.sh ${gate}` }];
  box.write(
    'work/api/.claude/settings.json',
    JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks }] } }),
  );
  await start('2.1.150');
  const sent = await send('SAY at last', {});
  await rig.step(sent, 'queued');
  writeFileSync(gate, '');
  expect(await rig.step(sent)).toMatchObject({ state: 'done', turn: expect.any(String) });
  await rig.session(worker.id, { reply: 'at last' });
});
