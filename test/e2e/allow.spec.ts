import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { GrantInfo } from '#features/grants';
import type { AuditRecord, Session, WorkerRequest } from '#protocol';
import {
  AGENTS,
  Desk,
  installAgent,
  Rig,
  until,
  type AcpClient,
  type Box,
  type ClaudeWorker,
} from '../rig/index.js';
import type { ClaudeOptions } from '../rig/claude-worker.js';

let rig: Rig;
let box: Box;
let chat: AcpClient;
let workers: ClaudeWorker[] = [];
let projects = 0;

beforeAll(async () => {
  rig = await Rig.start();
  await rig.addPerson('ann');
  box = await rig.addBox('box');
});
afterAll(() => rig.close());
beforeEach(async () => {
  chat = await rig.chat();
});
afterEach(async () => {
  await chat.bridge.stop();
  rig.model.furtherCalls.length = 0;
  for (const worker of workers) worker.close();
  for (const { id } of workers) await rig.session(id, { status: 'ended' });
  workers = [];
});

const say = (text: string) => chat.from('ann', text);
const call = (tool: string, input: object) => `TOOL ${tool} ${JSON.stringify(input)}`;
const bash = (command: string) => call('Bash', { command });
const made = ({ cwd }: ClaudeWorker, name: string) => existsSync(join(cwd, name));

async function start(options: ClaudeOptions = {}, on = box): Promise<ClaudeWorker> {
  const worker = await on.claude({ project: `p${++projects}`, ...options });
  workers.push(worker);
  await rig.session(worker.id, { status: 'idle' });
  return worker;
}

async function raise(worker: ClaudeWorker, prompt: string, earlier?: WorkerRequest) {
  await worker.prompt(prompt, 'waiting');
  return rig.request(worker.id, earlier);
}

/** A request that a rule takes up is never listed, so `raise` would not return. */
async function expectAsked(worker: ClaudeWorker, prompt: string): Promise<WorkerRequest> {
  const request = await raise(worker, prompt);
  expect(await rig.admin.ok('deny', request.code)).toMatch(/Denied/);
  await rig.session(worker.id, { status: 'idle' });
  return request;
}

it('takes one message for twenty similar prompts, audits each, and sums them up', async () => {
  const hooked = await rig.addBox('hooked');
  await hooked.ok('hooks', 'install');
  const worker = await start({}, hooked);
  for (let n = 2; n <= 20; n++)
    rig.model.furtherCalls.push({ tool: 'Bash', input: { command: `touch f${n}` } });
  const { code } = await raise(worker, bash('touch f1'));
  await until(async () => (await rig.request(worker.id)).rule);
  expect(await say('requests')).toContain(`\`always ${code}\` to also allow \`touch *\``);

  let heard = await say(`always ${code}`);
  await until(() => made(worker, 'f20'), { timeoutMs: 150_000, context: () => heard });
  await rig.session(worker.id, { status: 'idle' });
  // These messages only fetch the notices, since this chat has no relay.
  await until(async () => /has finished/.test((heard += await say('grants'))));
  expect(heard).toMatch(/Approved by rule \w+: 19 × `touch \*`/);
  expect(heard).not.toMatch(/asks to use|touch f2/);

  const [grant] = await rig.api.get<GrantInfo[]>('grants');
  const audit = await rig.api.get<AuditRecord[]>('audit', { last: 200 });
  const audited = audit.filter(({ detail }) => detail.allow === grant!.code);
  expect(new Set(JSON.stringify(audited).match(/touch f\d+(?=")/g)).size).toBe(19);
  expect(readdirSync(worker.cwd)).toHaveLength(20);

  await say(`revoke ${grant!.code}`);
  await expectAsked(worker, bash('touch later'));
}, 240_000);

it.each(['2.1.358', '2.1.150'] as const)(
  'answers Claude Code %s by keys for a confirmed rule, and asks about all else',
  async (version) => {
    const worker = await start({ version });
    expect(await say(`allow ${worker.id} touch * for 13h`)).toMatch(/12 hours at most/);
    expect(await say(`allow ${worker.id} sudo *`)).toMatch(/any command/);
    expect(await say(`allow ${worker.id} touch * --for 30m`)).toMatch(/touch \*[^]*in 30m/);
    await raise(worker, bash('touch one'));
    await say('yes');
    await until(() => made(worker, 'one'));
    await rig.session(worker.id, { status: 'idle' });

    await rig.admin.ok('send', worker.id, bash('touch two'), '--yes');
    await rig.admin.ok('wait', worker.id);
    expect(made(worker, 'two')).toBe(true);
    await expectAsked(worker, bash('touch a && mkdir b'));
    expect((await expectAsked(worker, bash('touch $(echo c)'))).rule).toBeUndefined();
    expect(readdirSync(worker.cwd).sort()).toEqual(['one', 'two']);
  },
  120_000,
);

it("approves edits in one session's tree, but none through a link or to its settings", async () => {
  const [worker, other] = [await start(), await start()];
  const write = ({ cwd }: ClaudeWorker, name: string) =>
    call('Write', { file_path: join(cwd, name), content: 'x' });
  mkdirSync(join(worker.cwd, '.claude'));
  symlinkSync(other.cwd, join(worker.cwd, 'out'));
  await rig.admin.ok('allow', worker.id, 'edits', '--yes');

  await worker.enter(write(worker, 'a.txt'));
  await until(() => made(worker, 'a.txt'));
  await rig.session(worker.id, { status: 'idle' });
  for (const name of ['out/b.txt', '.claude/settings.json'])
    expect((await expectAsked(worker, write(worker, name))).rule).toBeUndefined();
  await expectAsked(other, write(other, 'c.txt'));
}, 90_000);

it('takes a bare `approve` only for the one request shown, and takes rows and several', async () => {
  const [first, second] = [await start(), await start()];
  await say('pending');
  let one = await raise(first, bash('touch one'));
  expect(await say('approve')).toMatch(/nothing was approved[^]*touch one/);
  await say('requests');
  expect(await chat.from('ann', 'approve?')).toContain('touch one');
  await say('approve');
  await until(() => made(first, 'one'));
  await rig.session(first.id, { status: 'idle' });

  one = await raise(first, bash('touch two'), one);
  const three = await raise(second, bash('touch three'));
  expect(await say('requests')).toContain(`2. [${three.code}]`);
  expect(await say('approve')).toMatch(/nothing was approved/);
  expect(await say(`approve ${one.code} 2`)).toContain(`2. [${three.code}]`);
  await say('approve 1');
  await until(() => made(first, 'two'));
  await rig.session(first.id, { status: 'idle' });

  const four = await raise(first, bash('touch four'), one);
  expect(await say('approve 1')).toMatch(/Already answered/);
  expect(await say(`approve ${one.code} ${three.code} ${four.code}`)).toContain(
    `[${one.code}] Already answered`,
  );
  await until(() => made(second, 'three') && made(first, 'four'));
}, 90_000);

it('takes no row for a request that was cut, and no `always` for a rule that was not shown', async () => {
  const worker = await start();
  const input = { file_path: join(worker.cwd, 'long'), content: 'word '.repeat(400) };
  rig.model.furtherCalls.push({ tool: 'Write', input });
  const first = await raise(worker, bash('touch one'));
  await rig.admin.ok('approve', first.code);
  const { code } = await until(async () => {
    const request = await rig.request(worker.id, first);
    return request.rule === 'edits' && request;
  });
  expect(await say('requests')).not.toContain('`edits`');
  expect(await say('approve 1')).toMatch(/only a part/);
  expect(await say(`always ${code}`)).toMatch(/not been shown the rule/);
  expect(await say(`requests ${code}`)).toContain('`edits`');
  await say(`always ${code}`);
  await until(() => made(worker, 'long'));
}, 90_000);

async function startAtDesk(agent: 'codex' | 'opencode') {
  const own = await rig.addBox(agent, {
    prepare: (each) => installAgent(each, agent, rig.model.url),
  });
  if (agent === 'opencode') await own.ok('hooks', 'install');
  const desk = await Desk.open(own, agent);
  await desk.enter(`SAY ${agent}`);
  const { id } = await until(async () =>
    (await rig.api.get<Session[]>('sessions')).find(
      ({ reply, worker }) => reply === agent && worker,
    ),
  );
  await rig.session(id, { status: 'idle' });
  return { id, desk, has: (name: string) => existsSync(join(own.project('api'), name)) };
}

it("shows Codex's patch in a pane, and approves it and the next ones in its tree", async () => {
  const { id, desk, has } = await startAtDesk('codex');
  const add = (name: string) =>
    call('exec_command', {
      cmd: `apply_patch <<'E'\n*** Begin Patch\n*** Add File: ${name}\n+new line\n*** End Patch\nE`,
    });
  expect((await rig.admin.run(['allow', id, 'touch *', '--yes'])).stderr).toMatch(/no rule can/);
  await rig.send(id, add('one'));
  const first = await until(async () => {
    const request = await rig.request(id);
    return request.rule === 'edits' && request;
  });
  expect(first.detail).toContain('+new line');
  await rig.admin.ok('always', first.code);
  await rig.send(id, add('two'));
  await until(() => has('one') && has('two'), { context: () => desk.screen });

  await rig.send(id, add('../outside'));
  expect((await rig.request(id, first)).rule).toBeUndefined();
}, 90_000);

it("approves OpenCode's commands by rule", async () => {
  const { id, has } = await startAtDesk('opencode');
  await rig.admin.ok('allow', id, 'touch *', '--yes');
  await rig.send(id, AGENTS.opencode.shell('touch one'));
  await until(() => has('one'));
  await rig.send(id, AGENTS.opencode.shell('mkdir two'));
  expect((await rig.request(id)).detail).toBe('mkdir two');
}, 90_000);
