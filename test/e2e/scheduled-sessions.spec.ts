import type { ScheduleRun } from '#features/schedules';
import type { Proposal, Session, StepProgress } from '#protocol';
import { Rig, until, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
  await box.ok('workspaces', 'add', 'api', box.project('api'));
});
afterAll(() => rig.close());

/** It makes a schedule and runs it now. `outcome` waits for the result of the run's last step. */
async function run(prompt: string) {
  const later = ['--when', 'every 7 hours', '--yes'];
  const { code } = await rig.admin.json<Proposal>(
    'run',
    'box',
    box.project('api'),
    prompt,
    ...later,
  );
  const { id, steps } = await rig.api.call<Proposal>('POST', `schedules/${code}/run`);
  await rig.api.call('POST', `proposals/${id}/confirm`);
  const outcome = async () => {
    let last: StepProgress | undefined;
    await until(
      async () => {
        const [latest] = await rig.api.get<ScheduleRun[]>(`schedules/${code}/runs`);
        last = latest!.proposal!.steps.at(-1);
        return latest!.proposal!.settled;
      },
      { context: () => JSON.stringify(last) },
    );
    return last!.reason!.key;
  };
  return { session: steps[0]!.session!, outcome };
}

it('says that the session will exit, and still brings its answer when it does', async () => {
  const chat = await rig.chat();
  await rig.addPerson('ann');
  expect(
    await chat.from('ann', `every 45 minutes, run box ${box.project('api')} SAY all is well`),
  ).toMatch(/^Runs every 45 minutes [^]*Then end its agent, if all has ended well/);
  const [, code] = /\[(\w+)\] Scheduled/.exec(await chat.from('ann', 'yes'))!;
  expect(await chat.from('ann', 'schedules')).toContain('ann · every 45 minutes · next at');
  await chat.from('ann', `schedules run ${code}`);
  let heard = await chat.from('ann', 'yes');
  await until(
    async () => {
      heard += await chat.from('ann', 'pending');
      return heard.includes('> all is well') && heard.includes('The agent has ended');
    },
    { context: () => heard },
  );
  await until(async () => (await rig.api.get<Session[]>('sessions'))[0]?.status === 'ended');
});

it('leaves a session open for a message that is waiting for it', async () => {
  const { session, outcome } = await run('HOLD nightly');
  await rig.session(session, { status: 'busy', task: 'HOLD nightly' });
  const send = await rig.api.call<Proposal>('POST', `sessions/${session}/send`, {
    text: 'SAY too',
  });
  await rig.api.call('POST', `proposals/${send.id}/confirm`);
  rig.model.release('nightly');
  expect(await outcome()).toBe('stays-written-to');
  await rig.session(session, { status: 'idle', reply: 'too' });
});

it('leaves a session open whose turn did not end well', async () => {
  const { session, outcome } = await run('FAIL 400');
  expect(await outcome()).toBe('stays-not-well');
  await rig.session(session, { status: 'idle' });
});
