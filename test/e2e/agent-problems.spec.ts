// Each real agent meets errors of its model, and keeps a list of todos, in its own way.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Problem, Session } from '#protocol';
import { tool } from '../rig/agents/rig-agent.js';
import { Desk, installAgent, Rig, until, type AgentName, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;
let desk: Desk;
let id: string;

const TODOS = [
  { text: 'Plan', status: 'done' },
  { text: 'Build', status: 'active' },
];
const items = (field: string) => [
  { [field]: 'Plan', status: 'completed' },
  { [field]: 'Build', status: 'in_progress' },
];

const listed = () => rig.api.get<Session[]>('sessions', { host: box.name });
const patiently = { timeoutMs: 60_000, context: () => desk.screen };
const becomes = (expected: object) =>
  until(async () => {
    const session = await rig.session(id);
    expect(session).toMatchObject(expected);
    return session;
  }, patiently);

async function start(name: AgentName, prepare?: (box: Box) => void) {
  box = await rig.addBox(name, {
    prepare(each) {
      installAgent(each, name, rig.model.url);
      prepare?.(each);
    },
  });
  await box.ok('hooks', 'install');
  desk = await Desk.open(box, name);
  await desk.enter('SAY All green.');
  ({ id } = await until(
    async () => (await listed()).find(({ reply }) => reply === 'All green.'),
    patiently,
  ));
  await becomes({ status: 'idle', control: expect.stringMatching(/tmux|native/) });
}

async function expectProblem(task: string, status: Session['status'], problem: Partial<Problem>) {
  await rig.send(id, task);
  expect((await becomes({ task, status, problem })).reply).toBeUndefined();
}

async function recovers(name: string) {
  rig.model.release(name);
  const { problem, failed } = await becomes({ status: 'idle', reply: expect.any(String) });
  expect([problem, failed]).toEqual([undefined, undefined]);
}

async function delegates(task: string, hold: string) {
  await rig.send(id, task);
  await becomes({ task, reply: expect.stringContaining('Result') });
  await until(
    () => /Result/.test(desk.screen) && !/esc (to )?interrupt/.test(desk.screen),
    patiently,
  );
  await until(async () => (await listed()).length === 1);
  await becomes({ status: 'busy' });
  rig.model.release(hold);
  await becomes({ status: 'idle' });
}

beforeAll(async () => void (rig = await Rig.start()));
afterEach(() => box.close());
afterAll(() => rig.close());

it('Codex says when it is limited or retrying, and works while its subagent does', async () => {
  await start('codex', (each) => {
    const settings = readFileSync(join(each.home, '.codex/config.toml'), 'utf8');
    const patient = settings.replace(
      'wire_api',
      'request_max_retries = 0\nstream_max_retries = 100\n$&',
    );
    each.write('.codex/config.toml', `${patient}\n[tools.update_plan]\nenabled = true\n`);
  });
  await delegates(tool('multi_agent_v1.spawn_agent', { message: 'HOLD helper' }), 'helper');
  await rig.send(id, tool('update_plan', { plan: items('step') }));
  await becomes({ status: 'idle', todos: TODOS });
  let heard = '';
  const say = async (text: string) => {
    for await (const part of rig.api.chat({ text, conversation: 'codex' })) heard += part.text;
  };
  await say(`watch @${id}`);
  await expectProblem('FAIL 400', 'idle', { kind: 'failed', text: '400 Bad request' });
  await until(async () => (await say('notices'), heard.includes('has failed')));
  expect(heard).toContain('has failed:\n> 400 Bad request');
  await expectProblem('FAIL limit', 'idle', {
    kind: 'limited',
    until: rig.model.limitEndsAt * 1000,
  });
  await expectProblem('FAIL 529 codex', 'busy', { kind: 'retrying' });
  await recovers('codex');
}, 240_000);

it('Gemini CLI says when it is denied, signed out or retrying', async () => {
  await start('gemini');
  const write = tool('write_todos', { todos: items('description') });
  await rig.send(id, write);
  const first = await rig.request(id);
  await rig.admin.ok('approve', first.code);
  await becomes({ status: 'idle', todos: TODOS });
  await rig.send(id, tool('run_shell_command', { command: 'touch denied' }));
  await rig.admin.ok('deny', (await rig.request(id, first)).code);
  await becomes({ status: 'idle', problem: { kind: 'failed' } });
  await expectProblem('FAIL 401', 'idle', { kind: 'signed-out', text: '401 Invalid API key' });
  await expectProblem('FAIL 429 gemini', 'busy', { kind: 'retrying' });
  await recovers('gemini');
}, 240_000);

it('OpenCode says when it is signed out, retrying or limited, and works while its subagent does', async () => {
  await start('opencode', ({ env }) => (env.OPENCODE_EXPERIMENTAL_BACKGROUND_SUBAGENTS = 'true'));
  await becomes({ title: 'Scripted' });
  const task = { description: 'Help', prompt: 'HOLD aide', subagent_type: 'general' };
  await delegates(tool('task', { ...task, background: true }), 'aide');
  const todos = items('content').map((item) => ({ ...item, priority: 'low' }));
  await rig.send(id, tool('todowrite', { todos }));
  await becomes({ status: 'idle', todos: TODOS });
  await expectProblem('FAIL 401', 'idle', { kind: 'signed-out', text: 'Invalid API key' });
  await expectProblem('FAIL 529 opencode', 'busy', {
    kind: 'retrying',
    text: 'Provider is overloaded',
  });
  await recovers('opencode');
  await expectProblem('FAIL limit {"retry-after":"7200"}', 'busy', {
    kind: 'limited',
    until: expect.any(Number),
  });
}, 240_000);

it('Pi says when it is signed out or retrying', async () => {
  await start('pi', (each) =>
    each.write(
      '.pi/agent/settings.json',
      JSON.stringify({
        defaultProvider: 'scripted',
        defaultModel: 'scripted',
        retry: { maxRetries: 20 },
      }),
    ),
  );
  await becomes({ title: 'SAY All green.' });
  await expectProblem('FAIL 401', 'idle', { kind: 'signed-out', text: '401 Invalid API key' });
  await expectProblem('FAIL 529 pi', 'busy', { kind: 'retrying', text: '529 Overloaded' });
  await recovers('pi');
}, 240_000);
