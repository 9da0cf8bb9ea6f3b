import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../rig/index.js';
import {
  describeSteering,
  expectNothingOfferedWithout,
  ScriptedWorker,
} from './scripted-controls.js';

const worker = new ScriptedWorker({
  name: 'pi',
  workers: '.pi/agent/agentmesh-workers',
  prepare(box) {
    for (const name of ['greet', 'greeting', 'quit', 'picker'])
      box.write(`.pi/agent/prompts/${name}.md`, `---\ndescription: Greets\n---\nSAY ${name} $1`);
    box.write(
      '.pi/agent/skills/tidy/SKILL.md',
      '---\nname: tidy\ndescription: Tidies\n---\nKeep it neat.',
    );
    box.write(
      '.pi/agent/extensions/picker.js',
      `export default (pi) => pi.registerCommand('picker', { handler: (_, { ui }) => ui.select('Which?', ['a']) });`,
    );
  },
});

beforeAll(() => worker.start());
afterAll(() => worker.rig.close());

describeSteering(worker);

it("lists templates and skills, but none that would run Pi's or an extension's command", async () => {
  const listed = await worker.ok('commands');
  expect(listed).toMatch(/\/compact[^]*\/greet\b.*Greets[^]*\/skill:tidy/);
  expect(listed).not.toMatch(/quit|picker/);
});

it('runs a template and a skill', async () => {
  await worker.ok('send', '/greet Ann', '--yes');
  await worker.is({ status: 'idle', reply: 'greet Ann', control: 'tmux' });
  await worker.ok('send', '/skill:tidy SAY tidied', '--yes');
  await worker.is({ status: 'idle', reply: 'tidied' });
  expect(worker.lastRequest).toContain('Keep it neat.');
});

it('holds a typed command back until a draft has gone', async () => {
  const { rig, desk } = worker;
  await desk.type('SAY mine');
  const sent = await worker.send({ text: '/greet Bob' });
  await rig.step(sent, 'wait-draft');
  desk.keys('Enter');
  expect(await rig.step(sent)).toMatchObject({ state: 'done' });
  await worker.is({ status: 'idle', reply: 'greet Bob' });
  expect(worker.lastRequest).toMatch(/"SAY mine".*"SAY greet Bob"/);
});

it('compacts beside a draft, and says when there is nothing to compact', async () => {
  await worker.desk.type('SAY kept');
  await worker.ok('send', '/compact the greetings', '--yes');
  await until(async () => (await worker.texts()).at(-1)?.startsWith('Scripted'));
  await worker.is({ status: 'idle' });
  expect(await worker.refusal('send', '/compact', '--yes')).toContain('Already compacted');
  worker.desk.keys('Enter');
  await worker.is({ status: 'idle', task: 'SAY kept', reply: 'kept' });
});

it('does not switch the model, which would change the default', async () => {
  const settings = (): string =>
    readFileSync(join(worker.box.home, '.pi/agent/settings.json'), 'utf8');
  const before = settings();
  expect(await worker.refusal('model', 'scripted', '--yes')).toMatch(/model/);
  expect(settings()).toBe(before);
});

it('goes on in a new session of the same process', async () => {
  await worker.desk.enter('/new');
  await worker.is({ status: 'ended' });
  await worker.begin('second');
  expect(await worker.ok('commands')).toContain('/greet');
});

it('offers none of this with the released extension', () =>
  expectNothingOfferedWithout(worker, 'socket'));
