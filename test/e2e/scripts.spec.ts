import type { Proposal } from '#protocol';
import { Rig, until, type Box, type Ran, type StandIn } from '../rig/index.js';

let rig: Rig;
let box: Box;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
});
afterAll(() => rig.close());

async function busySession(on = box): Promise<StandIn> {
  const worker = await on.standIn('shop');
  worker.transcript.prompt('Go');
  worker.register({ status: 'busy' });
  await rig.session(worker.id, { status: 'busy', task: 'Go' });
  return worker;
}

const said = (code: number, words: string): Ran => ({
  code,
  stdout: expect.stringContaining(words),
  stderr: '',
});
const wait = (id: string, ...flags: string[]) => rig.admin.run(['wait', id, ...flags]);

describe('wait', () => {
  it('gives up at its time limit, and returns with the reply when the session turns idle', async () => {
    const { id, transcript, register } = await busySession();
    const waiting = wait(id, '--json');
    expect(await wait(id, '--timeout', '1s')).toEqual(said(124, 'the time is up'));
    transcript.reply('Done.');
    register({ status: 'idle' });
    const { code, stdout } = await waiting;
    expect([code, JSON.parse(stdout)]).toMatchObject([0, { id, status: 'idle', reply: 'Done.' }]);
    expect(await wait(id)).toEqual(said(0, 'is idle.'));
  });

  it('tells a need for a person, a failed turn and an end apart', async () => {
    const { id, transcript, register, process } = await busySession();
    register({ status: 'waiting' });
    expect(await wait(id)).toEqual(said(4, 'needs a person'));

    register({ status: 'idle' });
    await rig.session(id, { status: 'idle' });
    const waiting = rig.api.get(`sessions/${id}/wait`, { wait: 30 });
    const content = [{ type: 'text', text: 'API Error: 500' }];
    transcript.record({
      type: 'assistant',
      isApiErrorMessage: true,
      message: { role: 'assistant', content },
    });
    expect(await waiting).toMatchObject({ outcome: 'failed' });
    expect(await wait(id)).toEqual(said(2, 'has failed:\n> API Error: 500'));

    await process.stop();
    await rig.session(id, { status: 'ended' });
    expect(await wait(id)).toEqual(said(5, 'has ended'));
  });

  it('waits for a message that is confirmed and not yet delivered, and for its turn', async () => {
    const worker = await box.claude();
    await rig.session(worker.id, { status: 'idle' });
    await rig.send(worker.id, 'SAY one');
    await rig.send(worker.id, 'SAY two');
    expect(await rig.api.get(`sessions/${worker.id}/wait`, { wait: 30 })).toMatchObject({
      outcome: 'idle',
      session: { reply: 'two' },
    });
    worker.close();
  });

  it('waits for a session that `run --no-wait` has not started yet', async () => {
    await box.ok('workspaces', 'add', 'api', box.project('api'));
    await rig.admin.ok('run', 'box', 'api', 'SAY born', '--name', 'fresh', '--no-wait', '--yes');
    const { code, stdout } = await wait('fresh', '--json');
    expect([code, JSON.parse(stdout)]).toMatchObject([0, { name: 'fresh', reply: 'born' }]);
    expect(await wait('nobody')).toMatchObject({ code: 1 });
  });

  it('fails if a message that it waited for was never delivered', async () => {
    const worker = await box.claude();
    await worker.prompt('HOLD undelivered', 'busy');
    await rig.session(worker.id, { status: 'busy' });
    const { code } = await rig.send(worker.id, 'SAY never');
    const waiting = rig.admin.start(['wait', worker.id]);
    // This one starts later, so the first is waiting by the time that it gives up.
    await wait(worker.id, '--timeout', '2s');
    await rig.admin.ok('cancel', code);
    rig.model.release('undelivered');
    expect(await waiting.exited).toBe(1);
    expect(waiting.output).toMatch(/"SAY never".*Withdrawn/);
    worker.close();
  });

  it('outlasts an offline host and a restart of the hub', async () => {
    const far = await rig.addBox('far');
    const { id, process } = await busySession(far);
    await far.agent.stop();
    await rig.session(id, { status: 'offline' });
    const waiting = rig.admin.start(['wait', id]);
    await waiting.printed(/Waiting for far, which is offline/);
    expect(await wait(id, '--timeout', '0s')).toMatchObject({
      code: 124,
      stdout: expect.stringContaining('offline'),
    });
    await rig.hub.stop();
    await process.stop();
    await rig.startHub();
    await far.startAgent();
    expect(await waiting.exited).toBe(5);
    await rig.hostIs('box', 'online');
  });
});

it('stops --wait at --timeout, and leaves the message to its worker', async () => {
  const worker = await box.claude();
  await rig.session(worker.id, { status: 'idle' });
  const { code, stdout } = await rig.admin.run([
    'send',
    worker.id,
    'HOLD late',
    '--wait',
    '--timeout',
    '2s',
    '--yes',
    '--json',
  ]);
  expect([code, JSON.parse(stdout.trim().split('\n').at(-1)!)]).toMatchObject([
    124,
    { event: 'timeout' },
  ]);
  await until(() => worker.prompts.includes('HOLD late'));
  rig.model.release('late');
  expect(
    await rig.admin.run(['send', worker.id, 'SAY soon', '--wait', '--timeout', '10m', '--yes']),
  ).toMatchObject({ code: 0, stdout: 'soon\n' });
  worker.close();
});

describe('a failure under --json', () => {
  it.each([
    ['status nothing', 'session-unknown'],
    ['wait nothing', 'session-unknown'],
    ['wait x --timeout soon', 'input-invalid'],
    ['send x hi --timeout 1m', 'input-invalid'],
    ['send x df -y now', 'option-among-words'],
    ['lst', 'input-invalid'],
    ['status', 'input-invalid'],
    ['users set ann', 'command-failed'],
    ['backup no/such/x', 'folder-missing'],
  ])('of `%s` is also on standard output, as %s', async (line, key) => {
    const plain = await rig.admin.run(line.split(' '));
    const { code, stdout, stderr } = await rig.admin.run([...line.split(' '), '--json']);
    expect(plain).toEqual({ code: 1, stdout: '', stderr });
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toEqual({
      message: stderr.slice('agentmesh: '.length, -1),
      reason: expect.objectContaining({ key }),
    });
  });

  it('is one object with the proposal that it leaves pending', async () => {
    const { id } = await busySession();
    const { code, stdout } = await rig.admin.run(['exit', id, '--json']);
    expect([code, JSON.parse(stdout) as Proposal]).toMatchObject([
      1,
      { state: 'pending', reason: { key: 'nobody-confirmed' } },
    ]);
  });

  it('takes no notice of a --json that is part of the text', async () => {
    expect(await rig.admin.run(['send', 'nothing', '--', '--json'])).toMatchObject({
      code: 1,
      stdout: '',
    });
  });
});
