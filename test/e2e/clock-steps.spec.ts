import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from '#protocol';
import { Rig, shiftableClock, until, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;
let setClock: (offsetMs: number) => void;
beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box', { prepare: (each) => (setClock = shiftableClock(each)) });
});
afterAll(() => rig.close());

/** A worker whose pid file has only a time, as an older hook or macOS writes it. */
function timedWorker(folder: string) {
  const [sessionId, process, startedAt] = [randomUUID(), box.spawn('cat', []), Date.now()];
  const write = (fields: object) =>
    box.write(
      `${folder}/agentmesh-workers/${process.pid}.json`,
      JSON.stringify({ sessionId, cwd: box.project('api'), startedAt, ...fields }),
    );
  write({ status: 'idle' });
  return { id: `box:${sessionId}`, process, write };
}

it.each([60_000, -60_000])('keeps workers live when the clock steps by %i ms', async (step) => {
  setClock(0);
  const workers = ['.pi/agent', '.local/share/opencode'].map(timedWorker);
  const witness = timedWorker('.pi/agent');
  for (const { id } of [...workers, witness]) await rig.session(id, { status: 'idle' });
  setClock(step);
  // Only a sweep, which looks at all of them, sees that this one has gone.
  await witness.process.stop();
  await until(
    async () => !(await rig.api.get<Session[]>('sessions')).some(({ id }) => id === witness.id),
  );
  for (const { id, process, write } of workers) {
    write({ status: 'busy', startedAt: Date.now() + Math.min(step, 0) });
    expect((await rig.session(id, { status: 'busy' })).worker).toMatch(`${process.pid}@`);
  }
});

it("finds a worker by its hook's file when the clock stepped before the host-agent started", async () => {
  setClock(0);
  await box.agent.stop();
  box.write('.gemini/settings.json', '{}');
  await box.ok('hooks', 'install');
  const { hooks } = JSON.parse(readFileSync(join(box.home, '.gemini/settings.json'), 'utf8'));
  const id = randomUUID();
  const input = JSON.stringify({
    session_id: id,
    transcript_path: '/nowhere',
    cwd: box.project('api'),
    timestamp: new Date().toISOString(),
  });
  const script = 'echo "$1" | sh -c "$2"; echo hooked; read line';
  const { command } = hooks.SessionStart[0].hooks[0];
  await box.spawn('sh', ['-c', script, 'gemini', input, command]).printed(/hooked/);
  setClock(60_000);
  await box.startAgent();
  expect(await rig.session(`box:${id}`, { status: 'idle' })).toMatchObject({ agent: 'gemini' });
});
