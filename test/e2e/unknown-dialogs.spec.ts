import type { Session, WorkerRequest } from '#protocol';
import { Desk, installAgent, Rig, until, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
});
afterAll(() => rig.close());

it('reports what a worker outside tmux says it waits for, under one code through a restart', async () => {
  const { id, register } = await box.standIn('api');
  register({ status: 'waiting', waitingFor: 'dialog open', statusUpdatedAt: Date.now() });
  const request = await rig.request(id);
  expect(request).toMatchObject({ kind: 'unknown', detail: 'dialog open' });
  for (const verb of ['approve', 'deny'])
    await expect(rig.api.call('POST', `requests/${request.code}/${verb}`)).rejects.toMatchObject({
      reason: { key: 'dialog-unknown' },
    });

  await box.agent.stop();
  await rig.hostIs('box', 'offline');
  await box.startAgent();
  expect((await rig.request(id)).code).toBe(request.code);

  register({ status: 'idle' });
  await until(async () => (await rig.api.get<WorkerRequest[]>('requests')).length === 0);
});

it('reports that Gemini asks in a plain terminal, until it is answered there', async () => {
  const own = await rig.addBox('gemini', {
    prepare: (each) => installAgent(each, 'gemini', rig.model.url),
  });
  await own.ok('hooks', 'install');
  const desk = await Desk.open(own, 'gemini', 'plain terminal');
  await desk.enter('TOOL run_shell_command {"command":"touch asked"}');
  await desk.shows(/Allow once/);
  const { id } = await until(
    async () => (await rig.api.get<Session[]>('sessions', { host: 'gemini' }))[0],
  );
  expect(await rig.request(id)).toMatchObject({
    kind: 'unknown',
    detail: expect.stringMatching(/requires/),
  });
  desk.keys('Escape');
  await until(async () => (await rig.session(id)).status !== 'waiting');
  await own.close();
});

it('steers a Gemini that hides its details, and makes a new request of each later menu', async () => {
  const own = await rig.addBox('bare', {
    prepare: (each) => installAgent(each, 'gemini', rig.model.url),
  });
  await own.ok('hooks', 'install');
  own.write('.gemini/state.json', JSON.stringify({ focusUiEnabled: true }));
  const desk = await Desk.open(own, 'gemini');
  await desk.enter('SAY Press esc to cancel');
  const { id } = await until(async () =>
    (await rig.api.get<Session[]>('sessions', { host: 'bare' })).find(({ reply }) => reply),
  );
  await rig.session(id, { status: 'idle', control: 'tmux' });
  await rig.send(id, 'TOOL run_shell_command {"command":"touch asked"}');
  await rig.admin.ok('approve', (await rig.request(id)).code);
  await until(async () => (await rig.session(id)).reply?.startsWith('Result'));
  expect((await rig.admin.run(['mode', id, 'plan', '--yes'])).stderr).toContain('hides its mode');

  const openMenu = async (): Promise<WorkerRequest> => {
    await rig.session(id, { status: 'idle' });
    await desk.enter('/theme');
    await desk.shows(/Select Theme/);
    // The pane of an idle worker is looked at only when somebody asks.
    await rig.admin.ok('screen', id);
    const request = await rig.request(id);
    desk.keys('Escape');
    return request;
  };
  const [first, second] = [await openMenu(), await openMenu()];
  expect([first.kind, second.kind]).toEqual(['unknown', 'unknown']);
  expect(second.code).not.toBe(first.code);
  await own.close();
});

it('reports a menu with its screen, as one request however somebody moves in it', async () => {
  const worker = await box.claude();
  await worker.enter('/model');
  const first = await rig.request(worker.id);
  expect(first).toMatchObject({ kind: 'unknown', detail: expect.stringContaining('Select model') });
  worker.keys('Down');
  const moved = await until(async () => {
    const now = await rig.request(worker.id);
    return now.detail !== first.detail && now;
  });
  expect(moved.code).toBe(first.code);

  worker.keys('Escape');
  await rig.session(worker.id, { status: 'idle' });
  await worker.prompt('TOOL Bash {"command":"touch known"}', 'waiting');
  expect(await rig.request(worker.id, first)).toMatchObject({ kind: 'permission', tool: 'Bash' });
});
