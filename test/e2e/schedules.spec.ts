import type { Schedule, ScheduleRun } from '#features/schedules';
import type { Proposal } from '#protocol';
import {
  RedisServer,
  Rig,
  shiftableClock,
  until,
  type Box,
  type ClaudeWorker,
  type Teammate,
} from '../rig/index.js';

const DAY = 86_400_000;

describe.each(['the embedded queue', 'Redis'])('on %s', (backend) => {
  let rig: Rig;
  let redis: RedisServer | undefined;
  let box: Box;
  let worker: ClaudeWorker;
  let ann: Teammate;
  let shift: (ms: number) => void;

  beforeAll(async () => {
    redis = backend === 'Redis' ? await RedisServer.start() : undefined;
    rig = await Rig.start(redis && `queue.redis_url = "${redis.url}"`);
    shift = shiftableClock(rig.admin);
    box = await rig.addBox('box');
    ann = await rig.addPerson('ann');
    worker = await box.claude();
    await rig.session(worker.id, { status: 'idle' });
  });
  afterAll(() => Promise.all([rig.close(), redis?.stop()]));

  const runs = (code: string) => rig.api.get<ScheduleRun[]>(`schedules/${code}/runs`);
  const find = async (code: string) =>
    (await rig.api.get<Schedule[]>('schedules')).find((each) => each.code === code)!;
  const typed = (text: string) => worker.prompts.filter((each) => each === text).length;
  const schedule = (text: string, when: string) =>
    ann.account.json<Proposal>('send', worker.id, text, '--when', when, '--yes');

  /** The hub is killed, and comes back with its clock at this time. */
  async function restartAt(at: number) {
    await rig.hub.stop('SIGKILL');
    shift(at - Date.now());
    await rig.startHub();
    await rig.hostIs('box', 'online');
  }

  it('does once, later, exactly what was confirmed, and tells the chat', async () => {
    const chat = await rig.chat();
    expect(await chat.from('ann', `In 0.05 minutes, send ${worker.id} SAY later`)).toMatch(
      /^Once, at .* no further confirmation:\n\nSend this[^]*SAY later/,
    );
    const [, code] = /\[(\w+)\] Scheduled/.exec(await chat.from('ann', 'yes'))!;
    await until(() => typed('SAY later'));
    let heard = '';
    await until(
      async () =>
        /Schedule \w+: .*Delivered[^]*> later/.test((heard += await chat.from('ann', 'pending'))),
      { context: () => heard },
    );
    expect(await find(code!)).toMatchObject({ state: 'finished' });
    expect(await rig.admin.ok('audit')).toMatch(
      new RegExp(`ann +schedule ${code} +proposal.confirmed`),
    );
  });

  it('neither doubles a run nor replays a backlog, whatever the clock and the hub do', async () => {
    const { code, timing } = await schedule(
      'SAY daily',
      `every day at ${(new Date().getUTCHours() + 12) % 24}`,
    );
    const [first, second] = timing!.next as [number, number];
    await restartAt(first - 1500);
    await until(async () => (await runs(code))[0]?.proposal?.settled);

    for (const at of [first + 1000, first - 1000]) await restartAt(at);
    expect((await find(code)).next).toEqual([second]);

    await restartAt(second + 4.5 * DAY);
    await until(async () => (await runs(code)).length === 2);
    expect((await runs(code))[0]).toMatchObject({ at: second, reason: { key: 'run-missed' } });
    expect((await find(code)).next).toEqual([second + 5 * DAY]);
    expect((await ann.account.run(['chat'], { input: 'pending\n' })).stdout).toMatch(
      /Schedule \w+: The run at .* was missed/,
    );

    // The clock was wrong, and is put right while the hub runs and Redis loses its data.
    await redis?.stop();
    await redis?.resume();
    shift(second - 5000 - Date.now());
    await until(() => typed('SAY daily') === 2, { timeoutMs: 45_000 });
    await ann.account.ok('schedules', 'remove', code);
  });

  it('does not overlap, pauses and resumes, runs on request, and ends with its access', async () => {
    await rig.session(worker.id, { status: 'idle' });
    const { code } = await schedule(
      'HOLD long',
      `every day at ${(new Date().getUTCHours() + 18) % 24}`,
    );
    await ann.account.ok('schedules', 'run', code, '--yes');
    await rig.session(worker.id, { status: 'busy' });
    expect((await ann.account.run(['schedules', 'run', code, '--yes'])).stderr).toMatch(
      /has not finished/,
    );
    await restartAt((await find(code)).next[0]!);
    await until(async () => (await runs(code))[0]?.reason?.key === 'run-overlaps');
    rig.model.release('long');

    const bob = await rig.addPerson('bob');
    expect((await bob.account.run(['schedules', 'pause', code])).stderr).toMatch(/That is ann's/);
    expect(await (await rig.addPerson('cy', 'operator', [])).account.json('schedules')).toEqual([]);
    await ann.account.ok('schedules', 'pause', code);
    expect((await ann.account.run(['schedules', 'resume', code])).code).toBe(1);
    expect(await find(code)).toMatchObject({ state: 'paused' });
    await ann.account.ok('schedules', 'resume', code, '--yes');
    expect(await find(code)).toMatchObject({ state: 'active' });

    await rig.admin.ok('users', 'set', 'ann', '--role', 'viewer');
    expect(await find(code)).toMatchObject({ state: 'paused' });
    expect(await ann.account.ok('schedules', 'history', code)).toMatch(
      /access or token has ended[^]*has not finished[^]*Delivered/,
    );
    expect(typed('HOLD long')).toBe(1);
  });
});
