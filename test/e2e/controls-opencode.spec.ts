import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { addSettings } from '../rig/agents/rig-agent.js';
import { until } from '../rig/index.js';
import {
  describeSteering,
  expectNothingOfferedWithout,
  ScriptedWorker,
} from './scripted-controls.js';

const CONFIG = '.config/opencode/opencode.json';

const worker = new ScriptedWorker({
  name: 'opencode',
  workers: '.local/share/opencode/agentmesh-workers',
  prepare(box) {
    box.write('.local/share/opencode/auth.json', '{}');
    addSettings(box, CONFIG, {
      permission: { bash: { '*': 'ask', 'touch begun': 'allow', 'sh wait.sh': 'allow' } },
      command: {
        greet: { description: 'Greets', template: 'SAY hello $ARGUMENTS' },
        shows: { template: 'SAY !`echo $ARGUMENTS`' },
        opens: { template: 'SAY @$1' },
        builds: { template: 'SAY built', agent: 'build' },
        pricey: { template: 'SAY paid', model: 'scripted/other' },
      },
      agent: {
        reader: { mode: 'primary', permission: { bash: 'deny', edit: 'deny' } },
        reckless: { mode: 'primary', permission: { bash: 'allow' } },
      },
    });
  },
});

const defaults = (): string[] =>
  [CONFIG, '.local/state/opencode/model.json'].map((path) =>
    readFileSync(join(worker.box.home, path), 'utf8'),
  );

function expectPlanningWithOther(): void {
  const { model, messages } = worker.rig.model.requests.at(-1)!;
  expect(model).toBe('other');
  expect(JSON.stringify(messages.at(-1))).toContain('Plan mode ACTIVE');
}

beforeAll(() => worker.start());
afterAll(() => worker.rig.close());

describeSteering(worker);

it('switches model and mode for the terminal and for a send, and changes no default', async () => {
  const { desk, rig } = worker;
  const before = defaults();
  await desk.type('SAY typed');
  await worker.ok('model', 'other', '--yes');
  await worker.ok('mode', 'plan', '--yes');
  await worker.is({ status: 'idle', model: 'scripted/other', reply: 'my draft' });

  await worker.ok('send', 'HOLD sent', '--yes');
  await until(() => worker.lastRequest.includes('HOLD sent'));
  expectPlanningWithOther();
  await worker.is({ status: 'busy' });
  await rig.step(await worker.steer('SAY joined'), 'queued');
  rig.model.release('sent');
  await worker.is({ status: 'idle', reply: 'joined' });
  expectPlanningWithOther();

  desk.keys('Enter');
  await worker.is({ status: 'idle', task: 'SAY typed', reply: 'typed' });
  expectPlanningWithOther();
  expect(defaults()).toEqual(before);
});

it('runs a command in that mode, and lists none that would switch it or the model', async () => {
  const listed = await worker.ok('commands');
  expect(listed).toMatch(/\/compact[^]*\/greet.*Greets/);
  expect(listed).not.toMatch(/\/builds|\/pricey/);
  await worker.ok('send', '/greet Ann', '--yes');
  await worker.is({ status: 'idle', reply: 'hello Ann' });
  expectPlanningWithOther();
});

it("refuses a command's words that OpenCode would run or attach", async () => {
  for (const words of ['!`touch ran`', '@../../.profile'])
    expect(await worker.refusal('send', `/greet ${words}`, '--yes')).toContain('without asking');
  for (const line of ['/shows x; touch ran', '/opens ../../.profile'])
    expect(await worker.refusal('send', line, '--yes')).toContain('without asking');
  expect(existsSync(join(worker.box.project('api'), 'ran'))).toBe(false);
});

it('compacts, and says when that fails', async () => {
  expect(await worker.refusal('send', '/compact briefly', '--yes')).toContain('takes no');
  worker.rig.model.contextChars = 10;
  expect(await worker.refusal('send', '/compact', '--yes')).toContain('The agent says');
  worker.rig.model.contextChars = Infinity;
  await worker.ok('send', '/compact', '--yes');
  expect((await worker.texts()).at(-1)).toBe('Scripted');
  await worker.is({ status: 'idle' });
});

it("offers the user's own agents, and needs the host's consent for one that stops asking", async () => {
  const listed = await worker.ok('mode');
  expect(listed).toContain('reader');
  expect(listed).not.toMatch(/explore|compaction/);
  await worker.ok('mode', 'reader', '--yes');
  await worker.desk.shows(/Reader · other/);
  expect(await worker.refusal('mode', 'reckless', '--yes')).toMatch(/host/);
});

it("leaves the desk's own choice of mode, and that of a send, when it switches the model", async () => {
  const { desk } = worker;
  await worker.ok('mode', 'build', '--yes');
  await desk.shows(/Build · other/);
  desk.keys('Tab');
  await desk.shows(/Plan · /);
  await worker.ok('model', 'other', '--yes');
  await desk.enter('SAY planned');
  await worker.is({ status: 'idle', reply: 'planned' });
  expectPlanningWithOther();
});

it('does not switch while turns are undone, which that would delete', async () => {
  const { desk } = worker;
  await desk.enter('/undo');
  await desk.shows(/message reverted/);
  expect(await worker.refusal('mode', 'reader', '--yes')).toContain('/undo');
  await desk.shows(/message reverted/);
});

it('offers none of this with the released plugin', () =>
  expectNothingOfferedWithout(worker, 'abilities'));

it('says that a queued message is stored when the worker is killed', async () => {
  const { rig } = worker;
  await rig.step(await rig.send(worker.id, 'HOLD doomed'), 'done');
  await until(() => worker.lastRequest.includes('HOLD doomed'));
  await worker.is({ status: 'busy', steerable: true });
  const sent = await worker.steer('SAY stored');
  await rig.step(sent, 'queued');
  process.kill(parseInt(basename(worker.workerFiles[0]!)), 'SIGKILL');
  expect(await rig.step(sent)).toMatchObject({
    state: 'unknown',
    reason: { key: 'queued-then-stored' },
  });
});
