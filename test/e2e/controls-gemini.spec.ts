import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Choices } from '#features/tuning';
import type { Message, Option, Proposal, Session } from '#protocol';
import { AGENTS, Desk, installAgent, Rig, until, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;
let desk: Desk;
let id: string;
let settings: string;

const EMPTY_PROMPT = /[>*] +Type your message/;
const config = () => readFileSync(join(box.home, '.gemini/settings.json'), 'utf8');
const act = (verb: string, ...words: string[]) => rig.admin.ok(verb, id, ...words, '--yes');
const define = (path: string, prompt: string) => box.write(`${path}.toml`, `prompt = "${prompt}"`);

async function attempt(verb: string, ...words: string[]): Promise<string> {
  const { code, stdout, stderr } = await rig.admin.run([verb, id, ...words, '--yes']);
  return `${code} ${stderr}${stdout}`;
}

const propose = async (route: string, body: object) => {
  const { id: code } = await rig.api.call<Proposal>('POST', `sessions/${id}/${route}`, body);
  return rig.api.call<Proposal>('POST', `proposals/${code}/confirm`);
};

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box', { prepare: (each) => installAgent(each, 'gemini', rig.model.url) });
  await box.ok('hooks', 'install');
  define('.gemini/commands/ops/roll', 'SAY rolled {{args}}');
  define('.gemini/commands/ops/rollback', 'SAY rolled back');
  define('.gemini/commands/quit', 'SAY my own');
  define('.gemini/commands/asks', 'SAY !{touch asked}');
  define('work/api/.gemini/commands/deploy', 'SAY deployed');
  desk = await Desk.open(box, 'gemini');
  await desk.enter('SAY first');
  ({ id } = await until(async () =>
    (await rig.api.get<Session[]>('sessions')).find(({ reply }) => reply === 'first'),
  ));
  await rig.session(id, { status: 'idle', control: 'tmux' });
  settings = config();
});
afterEach(() => expect(config()).toBe(settings));
afterAll(() => rig.close());

it("runs the user's and the project's commands by their exact names", async () => {
  const listed = await rig.admin.json<Option[]>('commands', id);
  expect(listed.map(({ name }) => name).sort()).toEqual([
    'compress',
    'deploy',
    'ops:roll',
    'ops:rollback',
    'user.quit',
  ]);
  expect(await act('send', '/ops:roll to blue', '--wait')).toContain('rolled to blue');
  expect(await act('send', '/user.quit', '--wait')).toContain('my own');
});

it('runs no other command in place of one that Gemini has not loaded', async () => {
  define('.gemini/commands/dep', 'SAY new');
  const before = rig.model.requests.length;
  expect(await attempt('send', '/dep')).toMatch(/^1 .*does not offer/s);
  await desk.shows(EMPTY_PROMPT);
  expect(rig.model.requests).toHaveLength(before);
});

it('compresses as `/compact`, and tells what came of it', async () => {
  expect(await attempt('send', '/compact')).toMatch(/^0 .*Compression was not beneficial/s);
});

it('switches its model, and is none the worse for a name that it lacks', async () => {
  await act('model', 'gemini-2.5-pro');
  await desk.shows(/no sandbox +gemini-2\.5-pro/);
  expect(await attempt('model', 'nonsense')).toMatch(/^1 .*does not offer `?nonsense/s);
  await desk.shows(EMPTY_PROMPT);
  const { problem, failed } = await rig.session(id, { model: 'gemini-2.5-pro' });
  expect([problem, failed]).toEqual([undefined, undefined]);
  await act('model', 'flash');
  await rig.session(id, { model: 'flash' });
});

it("switches its mode, and to YOLO only with the host's consent", async () => {
  const { task } = await rig.session(id);
  await act('mode', 'plan');
  expect((await rig.admin.json<Choices>('mode', id)).current).toBe('plan');
  expect(await attempt('mode', 'edits')).toMatch(/^0 .*raises its rights/s);
  await desk.shows(/auto-accept edits/);
  expect(await attempt('mode', 'yolo')).toMatch(/^1 .*allow_bypass/s);
  await box.ok('config', 'set', 'host.allow_bypass', 'true');
  await until(async () => (await attempt('mode', 'yolo')).startsWith('0'));
  await desk.shows(/YOLO/);
  await act('mode', 'default');
  await desk.shows(/Shift\+Tab to accept edits/);
  // Gemini tells the model, in the person's name, that planning is over.
  const said = await rig.admin.json<Message[]>('read', id, '--last', '50');
  expect(said.findLast(({ role }) => role === 'user')!.text).toBe(task);
});

it('presses no key at a dialog, and holds an urgent message until the turn has ended', async () => {
  await rig.send(id, AGENTS.gemini.shell('touch never'));
  const { code } = await rig.request(id);
  const switching = await propose('mode', { name: 'plan' });
  await rig.step(switching, 'waiting');
  await rig.admin.ok('deny', code);
  expect((await rig.step(switching)).state).toBe('done');
  expect(existsSync(join(box.project('api'), 'never'))).toBe(false);

  await rig.step(await rig.send(id, 'HOLD gemini'));
  await rig.session(id, { status: 'busy' });
  const urgent = await propose('send', { text: 'SAY afterwards', now: true });
  await rig.step(urgent, 'waiting');
  rig.model.release('gemini');
  await rig.session(id, { status: 'idle', reply: 'afterwards' });
});

it('offers no modes where their keys are bound otherwise', async () => {
  box.write('.gemini/keybindings.json', '[{"command":"app.toggleYolo","key":"shift+tab"}]');
  expect(await attempt('mode', 'default')).toMatch(/^1 .*no mode that can be switched/s);
});
