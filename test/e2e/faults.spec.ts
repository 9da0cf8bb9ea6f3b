import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Server } from 'socket.io';
import {
  CuttableLink,
  RedisServer,
  Rig,
  TmuxTap,
  until,
  type Box,
  type ClaudeWorker,
} from '../rig/index.js';

let rig: Rig;
let redis: RedisServer | undefined;
let link: CuttableLink;
let tap: TmuxTap;
let box: Box;
let worker: ClaudeWorker;

async function start(onRedis = false) {
  redis = onRedis ? await RedisServer.start() : undefined;
  rig = await Rig.start(redis && `queue.redis_url = "${redis.url}"`);
  link = await CuttableLink.to(rig.url);
  box = await rig.addBox('box', { url: link.url, prepare: (each) => (tap = new TmuxTap(each)) });
  worker = await box.claude();
  await rig.session(worker.id, { status: 'idle' });
}

afterEach(async () => {
  await rig.close();
  await redis?.stop();
});

it('leaves workers running when the host-agent stops, and delivers what waited when it is back', async () => {
  await start();
  expect(await box.agent.stop()).toBe(0);
  await rig.session(worker.id, { status: 'offline' });
  const proposal = await rig.send(worker.id, 'while you were away');
  await rig.step(proposal, 'wait-offline');
  await box.startAgent();
  expect(await rig.step(proposal)).toMatchObject({ state: 'done' });
  expect(worker.prompts).toEqual(['while you were away']);
});

it.each([false, true])(
  'keeps pointers, proposals, waiting actions and notices through a crash (Redis: %s)',
  async (onRedis) => {
    await start(onRedis);
    await rig.addPerson('ann');
    const chat = await rig.chat();
    const crash = async () => (await rig.hub.stop('SIGKILL'), rig.startHub());
    await chat.from('ann', `use ${worker.id}`);
    await box.agent.stop();
    await chat.from('ann', 'send one');
    await chat.from('ann', 'yes');
    await chat.from('ann', 'send two');
    await crash();

    expect(await chat.from('ann', 'status')).toMatch(/offline, last seen/);
    expect(await chat.from('ann', 'yes')).toMatch(/"two".*offline/);
    await box.startAgent();
    await until(async () => (await rig.admin.ok('audit')).match(/action\.done/g)?.length === 2);
    await crash();
    expect(await chat.from('ann', 'pending')).toMatch(/"one".*Delivered[^]*"two".*Delivered/);
    expect(await chat.from('ann', 'pending')).toBe('Nothing is pending.');
    expect(worker.prompts).toEqual(['one', 'two']);
  },
);

it('takes what a host says in order, when its reports and its answer arrive together', async () => {
  await start();
  await rig.addPerson('ann');
  const chat = await rig.chat();
  link.bunch(1500);
  await chat.from('ann', `send ${worker.id} SAY the answer`);
  let heard = await chat.from('ann', 'yes');
  await until(async () => (heard += await chat.from('ann', 'pending')).includes('> the answer'));
  expect(await rig.admin.json('ask', worker.id, 'SAY whole')).toMatchObject({ text: 'whole' });
  expect(await rig.admin.ok('run', 'box', worker.cwd, 'SAY started', '--yes')).toMatch(/Delivered/);
});

it('shows a silent host as offline, and later learns the result of what it did', async () => {
  await start();
  link.muteHostAt('action.perform');
  const proposal = await rig.send(worker.id, 'only once');
  const { lastSeenAt } = await rig.hostIs('box', 'offline', 30_000);
  expect(lastSeenAt).toBeLessThan(Date.now() - 5000);
  expect(await rig.step(proposal, 'wait-answer')).toMatchObject({ state: 'dispatched' });
  await expect(rig.api.call('POST', `proposals/${proposal.id}/cancel`)).rejects.toThrow(/too late/);

  link.cut();
  link.mend();
  expect(await rig.step(proposal)).toMatchObject({ state: 'done' });
  expect([worker.prompts, tap.writes]).toEqual([['only once'], ['paste', 'enter']]);
});

it.each([
  ['paste', 'unknown', []],
  ['enter', 'done', ['cut short']],
] as const)(
  'never types again after a crash that follows the %s',
  async (write, state, prompts) => {
    await start();
    tap.killHostAgentAfter(write);
    const proposal = await rig.send(worker.id, 'cut short');
    await box.agent.exited;
    await worker.until(() => worker.prompts.length === prompts.length);
    tap.reset();
    await box.startAgent();
    expect(await rig.step(proposal)).toMatchObject({ state });
    expect([worker.prompts, tap.writes]).toEqual([prompts, []]);

    await rig.admin.ok('send', worker.id, 'SAY next', '--yes', '--wait');
    expect(worker.prompts).toEqual([...prompts, 'SAY next']);
    await worker.shows(/^❯\s*\n─/m);
  },
);

it('waits while Redis is down, and goes on when it is back with no data', async () => {
  await start(true);
  await redis!.stop();
  const proposal = await rig.send(worker.id, 'despite Redis');
  await rig.step(proposal, 'wait-queue');
  await redis!.resume();
  expect(await rig.step(proposal)).toMatchObject({ state: 'done' });
  expect(worker.prompts).toEqual(['despite Redis']);
});

it('has the last word against a hub that repeats itself or asks too much', async () => {
  await start();
  const { localId, worker: pin } = await rig.session(worker.id);
  await box.agent.stop();
  const http = createServer().listen(0, '127.0.0.1');
  await once(http, 'listening');
  const hub = new Server(http);
  const enrolment = JSON.parse(readFileSync(`${box.home}/.agentmesh/host/enrolment.json`, 'utf8'));
  const url = `http://127.0.0.1:${(http.address() as { port: number }).port}`;
  box.write('.agentmesh/host/enrolment.json', JSON.stringify({ ...enrolment, url }));
  const [[socket]] = await Promise.all([once(hub.of('/hosts'), 'connection'), box.startAgent()]);
  const perform = (id: string, changes = {}) =>
    socket.emitWithAck('action.perform', {
      id,
      action: { kind: 'send', localId, worker: pin, text: 'once', ...changes },
    });
  const refused = async (id: string, changes = {}) => (await perform(id, changes)).value.reason.key;

  try {
    const answers = [...(await Promise.all([perform('a'), perform('a')])), await perform('a')];
    expect(answers.map(({ value }) => value.state)).toEqual(['done', 'done', 'done']);
    expect(await perform('b', { kind: 'shell' })).toMatchObject({ ok: false });
    expect(await refused('c', { worker: `${worker.pid}@1` })).toBe('worker-changed');
    expect(await refused('d', { text: '!touch pwned' })).toBe('text-not-as-shown');

    await worker.prompt('TOOL Bash {"command":"touch approved"}', 'waiting');
    expect(await refused('e')).toBe('wait-dialog');
    await box.ok('config', 'set', 'host.exclude', '~/private');
    expect(await refused('f', { text: 'read @../../private/key' })).toBe('attachment-excluded');
    await box.ok('config', 'set', 'host.mode', 'read-only');
    expect(await refused('g')).toBe('host-read-only');
    await box.ok('config', 'set', 'host.exclude', '~/work');
    expect(await socket.emitWithAck('transcript.page', { localId, last: 5 })).toMatchObject({
      ok: false,
    });
    expect(tap.writes).toEqual(['paste', 'enter']);
  } finally {
    await hub.close();
  }
});
