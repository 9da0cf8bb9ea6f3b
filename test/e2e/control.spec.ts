import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { processes } from '#processes';
import type { Proposal, Session } from '#protocol';
import {
  ClaudeWorker,
  Rig,
  until,
  type Box,
  type ClaudeOptions,
  type ClaudeVersion,
} from '../rig/index.js';

let rig: Rig;
let box: Box;
const workers: ClaudeWorker[] = [];

beforeAll(async () => {
  rig = await Rig.start();
  await rig.addPerson('ann');
  box = await rig.addBox('box');
  box.tmux(['new-session', '-d', 'cat']);
});
afterAll(() => rig.close());
afterEach(async () => {
  for (const { pid } of workers.splice(0)) if (await isRunning(pid)) process.kill(pid);
});

const isRunning = async (pid: number) => (await processes.inspect([pid])).has(pid);
const panes = () => box.tmux(['list-panes', '-a', '-F', '#{pane_id}']).split('\n');
const propose = (path: string, body = {}) => rig.api.call<Proposal>('POST', path, body);
const confirm = ({ id }: Proposal) =>
  rig.api.call<Proposal>('POST', `proposals/${id}/confirm?wait=30`);

async function start(
  options?: ClaudeOptions,
  prompt = 'SAY hello',
  status: Session['status'] = 'idle',
  on = box,
) {
  const worker = await on.claude(options);
  workers.push(worker);
  await worker.prompt(prompt, status);
  await rig.session(worker.id, { status, task: prompt });
  return worker;
}

async function successor(id: string) {
  workers.push(await ClaudeWorker.startedFor(box, id));
  return workers.at(-1)!;
}

describe('interrupt', () => {
  it.each<ClaudeVersion>(['2.1.358', '2.1.150'])(
    'overtakes a waiting send on %s, which then goes',
    async (version) => {
      const worker = await start({ version }, 'DRIP forever working', 'busy');
      const waiting = await rig.send(worker.id, 'afterwards');
      expect(await rig.admin.ok('interrupt', worker.id, '--yes')).toMatch(/Interrupted/);
      expect(await rig.step(waiting)).toMatchObject({ state: 'done' });
    },
  );

  it('interrupts and sends as one proposal', async () => {
    const worker = await start({}, 'HOLD forever', 'busy');
    const chat = await rig.chat();
    expect(await chat.from('ann', `send --interrupt ${worker.id} do this instead`)).toMatch(
      /^Interrupt [^]*Then send it this:\n```\ndo this instead/,
    );
    expect(await chat.from('ann', 'yes')).toMatch(/Interrupted[^]*Delivered/);
    expect(worker.prompts.at(-1)).toBe('do this instead');
  });

  it('leaves a later turn alone', async () => {
    const worker = await start({}, 'HOLD shown', 'busy');
    const proposal = await propose(`sessions/${worker.id}/interrupt`);
    rig.model.release('shown');
    await worker.is('idle');
    await worker.prompt('HOLD later', 'busy');
    expect((await confirm(proposal)).steps).toMatchObject([
      { state: 'failed', reason: { key: 'turn-changed' } },
    ]);
    expect(worker.registry!.status).toBe('busy');
  });

  it('fails when it reaches the host more than 30 s after it was confirmed', async () => {
    const slow = await rig.addBox('slow');
    const worker = await start({}, 'HOLD forever', 'busy', slow);
    const proposal = await propose(`sessions/${worker.id}/interrupt`);
    await slow.agent.stop();
    await rig.hostIs('slow', 'offline');
    await rig.api.call('POST', `proposals/${proposal.id}/confirm`);
    await until(async () => (await rig.api.get<Proposal>(`proposals/${proposal.id}`)).settled, {
      timeoutMs: 45_000,
    });
    await slow.startAgent();
    expect(await rig.step(proposal)).toMatchObject({
      state: 'failed',
      reason: { key: 'not-started-in-time' },
    });
    expect(worker.registry!.status).toBe('busy');
  });
});

it('exits only the agent, leaving its shell and the other windows', async () => {
  const worker = await start();
  const session = worker.tmux('display-message', '-p', '#{session_id}').trim();
  box.tmux(['new-window', '-d', '-t', session, 'cat', '-']);
  expect(await rig.admin.ok('exit', worker.id, '--yes')).toMatch(/has ended/);
  expect(await isRunning(worker.pid)).toBe(false);
  expect(box.tmux(['list-panes', '-s', '-t', session, '-F', '#{pane_current_command}'])).toBe(
    'bash\ncat\n',
  );
});

describe('takeover', () => {
  it.each<ClaudeVersion>(['2.1.358', '2.1.150'])(
    'keeps the id, directory, model, mode, flags and environment on %s',
    async (version) => {
      const flags = `--permission-mode default --model sonnet --append-system-prompt 'it is "marked"' --disallowedTools WebFetch --verbose 'SAY first'`;
      const before = `GATEWAY='a b$c' AGENTMESH_TOKEN=leaked`;
      const old = await box.claude({
        version,
        flags,
        before,
        project: "my app's",
        isInPlainTerminal: true,
      });
      await old.shows(/● first/);
      await old.prompt('SAY second');
      old.keys('BTab');
      await old.shows(/accept edits on/);
      await rig.session(old.id, { control: 'takeover', reply: 'second', status: 'idle' });
      const model = rig.model.requests.at(-1)!.model;

      const { stdout, stderr } = await rig.admin.run(['takeover', old.id, '--yes']);
      expect(stderr).toContain('Not carried over: AGENTMESH_TOKEN.');
      expect(box.tmux(['has-session', '-t', `=${/tmux attach -t (\S+)`/.exec(stdout)![1]}`])).toBe(
        '',
      );
      expect(await isRunning(old.pid)).toBe(false);
      const resumed = await successor(old.id);
      await resumed.shows(/accept edits on/);
      await rig.step(await rig.send(old.id, 'SAY third'));
      await rig.session(old.id, { reply: 'third', control: 'tmux', cwd: old.cwd });

      const request = rig.model.requests.at(-1)!;
      expect([request.model, JSON.stringify(request).includes('it is \\"marked\\"')]).toEqual([
        model,
        true,
      ]);
      expect(resumed.prompts).toEqual(['SAY first', 'SAY second', 'SAY third']);
      const { env, args } = processes.launch(resumed.pid)!;
      expect([env.GATEWAY, env.AGENTMESH_TOKEN, args.includes('WebFetch')]).toEqual([
        'a b$c',
        undefined,
        true,
      ]);

      await rig.admin.ok('exit', old.id, '--yes');
      await until(() => !panes().includes(resumed.pane));
    },
  );

  it('proposes a takeover and a send as one, for a plain terminal and for an ended session', async () => {
    const old = await start({ isInPlainTerminal: true, flags: '--permission-mode plan' });
    const chat = await rig.chat();
    expect(await chat.from('ann', `send ${old.id} moved`)).toMatch(
      /^Stop .* resume it in tmux\?[^]*recorded as plan[^]*Then send it this/,
    );
    expect(await chat.from('ann', 'yes')).toMatch(/Ready[^]*Delivered/);
    await (await successor(old.id)).end();
    await rig.session(old.id, { status: 'ended' });
    await box.agent.stop();
    await box.startAgent();
    await rig.session(old.id, { status: 'ended', lastSeenAt: undefined });

    expect(await chat.from('ann', `send ${old.id} resumed`)).toMatch(
      /^Resume [^]*keeps the flags that limit it/m,
    );
    expect(await chat.from('ann', 'yes')).toMatch(/Ready[^]*Delivered/);
    await (await successor(old.id)).shows(/plan mode on/);
    expect(old.prompts).toEqual(['SAY hello', 'moved', 'resumed']);
  });

  it('needs force for a busy session, and says what will be lost', async () => {
    const old = await start(
      { isInPlainTerminal: true },
      'TOOL Bash {"command":"touch x"}',
      'waiting',
    );
    await expect(propose(`sessions/${old.id}/takeover`)).rejects.toThrow(/--force/);
    const { stdout, stderr } = await rig.admin.run(['takeover', old.id, '--force', '--yes']);
    expect(stderr).toContain('cut short, during Bash: touch x');
    expect(stdout).toMatch(/Ready/);
    await successor(old.id);
  });

  it('stops nothing when the session could not be resumed', async () => {
    const old = await start({ isInPlainTerminal: true, project: 'doomed' });
    const proposal = await propose(`sessions/${old.id}/takeover`);
    rmSync(old.cwd, { recursive: true });
    expect((await confirm(proposal)).steps).toMatchObject([
      { state: 'failed', reason: { key: 'directory-missing' } },
    ]);
    expect(await isRunning(old.pid)).toBe(true);
  });

  it('never makes a second writer, and leaves alone what an IDE owns', async () => {
    const first = await start({ isInPlainTerminal: true });
    const proposal = await propose(`sessions/${first.id}/takeover`);
    const second = await box.claude({
      isInPlainTerminal: true,
      flags: `--resume ${first.localId}`,
    });
    workers.push(second);
    expect((await confirm(proposal)).steps).toMatchObject([
      { state: 'failed', reason: { key: 'held-by-another' } },
    ]);
    expect([await isRunning(first.pid), await isRunning(second.pid)]).toEqual([true, true]);

    const ide = await box.standIn('ide', { entrypoint: 'claude-vscode' });
    await rig.session(ide.id, { control: 'none' });
    for (const verb of ['takeover', 'exit'])
      await expect(propose(`sessions/${ide.id}/${verb}`)).rejects.toThrow(/An IDE, an SDK/);
  });
});

describe('run', () => {
  it("starts in a workspace with the login shell's environment and the host's defaults, and becomes current", async () => {
    box.write(
      '.profile',
      `${readFileSync(join(box.home, '.profile'), 'utf8')}echo welcome\nexport FROM_LOGIN=yes AGENTMESH_TOKEN=leaked\n`,
    );
    await box.ok('workspaces', 'add', 'shop', box.project('the shop'));
    await box.ok('config', 'set', 'host.agents.claude.flags', '["--permission-mode", "plan"]');
    await box.ok('config', 'set', 'host.agents.claude.env.FROM_CONFIG', 'secret');
    expect(await box.ok('config', 'list')).not.toContain('secret');
    await until(async () => (await rig.hostIs('box', 'online')).workspaces?.shop);

    const chat = await rig.chat();
    expect(
      await chat.from('ann', 'run box shop --name checkout --model sonnet !fix the build'),
    ).toMatch(
      /in .*the shop\? Name: checkout\. Model: sonnet\.\n.*--permission-mode plan[^]*\[chat\] !fix the build/,
    );
    expect(await chat.from('ann', 'yes')).toMatch(/Ready[^]*Delivered/);
    expect(await chat.from('ann', 'status')).toMatch(
      /^checkout \(claude, box\).*\nAbout: the shop$/m,
    );
    const worker = await successor(
      (await rig.session('checkout', { reply: 'Echo: [chat] !fix the build' })).id,
    );
    expect(processes.launch(worker.pid)!.env).toMatchObject({
      FROM_LOGIN: 'yes',
      FROM_CONFIG: 'secret',
    });
    expect(processes.launch(worker.pid)!.env.AGENTMESH_TOKEN).toBeUndefined();
    expect(rig.model.requests.at(-1)!.model).toContain('sonnet');

    await box.ok('config', 'unset', 'host.agents.claude.flags');
    expect(await chat.from('ann', 'run')).toMatch(/on \w+'s box, in .*the shop\?\nReply/);
  });

  it('refuses a directory that the host does not allow, even through a link', async () => {
    const workspace = box.project('allowed');
    await box.ok('workspaces', 'add', workspace);
    symlinkSync(box.home, join(workspace, 'out'));
    for (const directory of ['~', `${workspace}/..`, `${workspace}/out`]) {
      await expect(propose('hosts/box/run', { directory })).rejects.toThrow(/does not allow/);
    }
    const proposal = await propose('hosts/box/run', { directory: workspace });
    await box.ok('workspaces', 'remove', 'allowed');
    expect((await confirm(proposal)).steps).toMatchObject([{ state: 'failed' }]);
    await expect(propose('hosts/box/run', { directory: 'nowhere' })).rejects.toThrow(
      /Name a directory on box/,
    );
  });

  it('surfaces folder trust as a request, which outlives the host-agent, and holds the prompt until then', async () => {
    box.write('untrusted/README', '');
    await box.ok('workspaces', 'add', '~/untrusted');
    const proposal = await propose('hosts/box/run', {
      directory: '~/untrusted',
      prompt: 'SAY trusted',
    });
    const { session } = proposal.steps[0]!;
    await rig.api.call('POST', `proposals/${proposal.id}/confirm`);
    expect((await rig.step(proposal, 'done')).reason!.key).toBe('started-asking');
    const { code, kind } = await rig.request(session);
    await box.agent.stop();
    await box.startAgent();
    expect([kind, (await rig.request(session)).code]).toEqual(['trust', code]);

    expect(await rig.admin.ok('approve', code)).toMatch(/Approved.*run code/);
    await rig.session(session, { reply: 'trusted' });
    await successor(session);
  });

  it('reports why an agent would not start, and sends nothing', async () => {
    await box.ok('workspaces', 'add', box.project('broken'));
    await box.ok('config', 'set', 'host.agents.claude.flags', '["--no-such-flag"]');
    const { code, stderr } = await rig.admin.run(['run', 'box', '~/work/broken', 'hello', '--yes']);
    await box.ok('config', 'unset', 'host.agents.claude.flags');
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/unknown option.*no-such-flag.*step before it was not done/),
    ]);
  });
});

it('sends to several sessions as one proposal, and reports each', async () => {
  const far = await rig.addBox('far');
  const [near, busy] = [
    await start({ project: 'near' }),
    await start({ project: 'web' }, 'HOLD several', 'busy', far),
  ];
  const chat = await rig.chat();
  expect(await chat.from('ann', 'send @box:near @far:web pull main')).toMatch(
    /near \(claude, box\)\?\n```\npull main\n```\nAbout: .*\n\n.*web \(claude, far\)\?\n\(the same text\)/,
  );
  expect(await chat.from('ann', 'yes')).toMatch(/box\).*Delivered[^]*far\).*which is busy/);
  rig.model.release('several');
  await until(async () => /far\).*Delivered/.test(await chat.from('ann', 'help')));
  expect([near.prompts.at(-1), busy.prompts.at(-1)]).toEqual(['pull main', 'pull main']);
});

it('shows the screen as text, and as a picture with colours', async () => {
  const worker = await start({}, 'SAY 你好，世界');
  await worker.shows(/● 你好，世界/);
  expect(await (await rig.chat()).from('ann', `screen ${worker.id}`)).toMatch(
    /```\n[^]*● 你好，世界[^]*```$/,
  );
  const path = join(rig.admin.home, 'screen.png');
  await rig.admin.ok('screen', worker.id, '--png', path);
  const image = await loadImage(readFileSync(path));
  const pen = createCanvas(image.width, image.height).getContext('2d');
  pen.drawImage(image, 0, 0);
  const { data } = pen.getImageData(0, 0, image.width, image.height);
  expect(data.some((red, at) => at % 4 === 0 && red > data[at + 2]! + 60)).toBe(true);
});

it('shows a silent session as stalled and leaves it running, and one with a working subagent as busy', async () => {
  const quiet = await rig.addBox('quiet');
  const worker = await start(
    {},
    `TOOL Agent ${JSON.stringify({ description: 'sub', subagent_type: 'general-purpose', run_in_background: true, prompt: 'HOLD sub' })}`,
    'busy',
    quiet,
  );
  await until(async () => (await rig.session(worker.id)).reply);
  await rig.session(worker.id, { status: 'busy' });
  await quiet.ok('config', 'set', 'host.stalled_minutes', '0.01');
  await rig.session(worker.id, { status: 'stalled' });
  rig.model.release('sub');
  expect(await rig.session(worker.id, { status: 'idle' })).toMatchObject({
    worker: expect.stringMatching(`^${worker.pid}@`),
  });
});

it('renames for everybody, and pins and hides for one person, across a restart', async () => {
  const own = await rig.addBox('marks');
  const [older, newer, other] = [
    await own.standIn('x', { updatedAt: 1 }),
    await own.standIn('y'),
    await own.standIn('z'),
  ];
  for (const { id } of [older, newer, other]) await rig.session(id);
  const chat = await rig.chat();
  for (const text of ['rename marks:x Billing', 'pin @billing', 'hide marks:z'])
    await chat.from('ann', text);
  await rig.hub.stop();
  await rig.startHub();
  await rig.hostIs('marks', 'online');
  expect(await chat.from('ann', 'list marks')).toMatch(/^1\. 📌 Billing .*\n +x\n2\. y .*\n\n/);
  expect(
    (await rig.api.get<Session[]>('sessions', { host: 'marks' })).map(({ name }) => name),
  ).toEqual(['z', 'y', 'Billing']);
  expect(await rig.admin.json('rename', 'billing')).toMatchObject({ name: 'x' });
});
