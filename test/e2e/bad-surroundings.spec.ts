import { Rig, shiftableClock, type Box } from '../rig/index.js';

const HOUR = 3_600_000;
let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

it.each([-HOUR, HOUR])(
  "works with a host whose clock is off by %d ms, and shows ages by the hub's",
  async (offset) => {
    const box = await rig.addBox(offset < 0 ? 'slow' : 'fast', {
      prepare: (each) => shiftableClock(each)(offset),
    });
    const { id } = await box.standIn('recent', { updatedAt: Date.now() + offset });
    expect(Math.abs((await rig.session(id)).updatedAt - Date.now())).toBeLessThan(30_000);

    const worker = await box.claude();
    await rig.session(worker.id, { status: 'idle' });
    await rig.admin.ok('send', worker.id, 'HOLD skewed', '--yes');
    await worker.is('busy');
    await rig.admin.ok('interrupt', worker.id, '--yes');
    expect([worker.prompts, worker.registry?.status]).toEqual([['HOLD skewed'], 'idle']);
  },
);

it('fails what waited when tmux dies, and can resume the session in a new server', async () => {
  const box: Box = await rig.addBox('box');
  const worker = await box.claude();
  await worker.prompt('HOLD dying', 'busy');
  await rig.session(worker.id, { status: 'busy' });
  const waiting = await rig.send(worker.id, 'SAY lost');
  process.kill(Number(box.tmux(['display', '-p', '#{pid}'])), 'SIGKILL');

  expect(await rig.step(waiting)).toMatchObject({
    state: 'failed',
    reason: { key: 'worker-changed' },
  });
  await rig.session(worker.id, { status: 'ended' });
  expect(await rig.admin.ok('send', worker.id, 'SAY back', '--yes', '--wait')).toBe('back\n');
  expect(worker.prompts).not.toContain('SAY lost');
});
