import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Choices } from '#features/tuning';
import { processes } from '#processes';
import type { HostAgents, Message, Option, Proposal } from '#protocol';
import { tool } from '../rig/agents/rig-agent.js';
import { AGENTS, installAgent, Rig, until, type Box } from '../rig/index.js';

let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

describe.each([
  ['gemini', '--acp'],
  ['opencode', 'acp'],
] as const)('%s %s', (name, flag) => {
  let box: Box;
  let id: string;
  const made = (file: string) => existsSync(join(box.project('api'), file));
  const read = () => rig.admin.json<Message[]>('read', id, '--last', '50');
  const pidOf = async () => Number.parseInt((await rig.session(id)).worker!, 10);
  const isGone = async (pid: number) => (await processes.inspect([pid])).size === 0;

  async function run(prompt: string) {
    const { steps } = await rig.admin.json<Proposal>(
      'run',
      name,
      'api',
      prompt,
      '--agent',
      `acp-${name}`,
      '--yes',
    );
    id = steps[0]!.session;
  }

  beforeAll(async () => {
    box = await rig.addBox(name, { prepare: (each) => installAgent(each, name, rig.model.url) });

    box.write(
      '.agentmesh/config.toml',
      `host.workspaces.api = "${box.project('api')}"\n[host.acp.${name}]\ncommand = "${name}"\nargs = ["${flag}"]\n`,
    );
    await until(async () =>
      (await rig.hostIs(name, 'online')).agents?.some((each) => each.name === `acp-${name}`),
    );
  });

  it('is listed with its version', async () => {
    const { agents } = (await rig.admin.json<HostAgents[]>('agents')).find(
      ({ host }) => host === name,
    )!;
    expect(agents.at(-1)).toMatchObject({
      name: `acp-${name}`,
      installed: true,
      version: expect.stringMatching(/^\d+\./),
    });
  });

  it('runs with no tmux, and takes a first prompt', async () => {
    await run('Two lines, 两行\nSAY hello');
    expect(await rig.session(id, { status: 'idle', reply: 'hello' })).toMatchObject({
      control: 'native',
      project: 'api',
    });
    expect((await read()).map(({ role, text }) => [role, text])).toEqual([
      ['user', 'Two lines, 两行\nSAY hello'],
      ['assistant', 'hello'],
    ]);
    expect(() => box.tmux(['list-sessions'])).toThrow(/no server|error connecting/);
  });

  it('shows a refused key as being signed out, with no earlier reply', async () => {
    await rig.admin.ok('send', id, 'FAIL 401', '--yes');
    const session = await rig.session(id, { status: 'idle', task: 'FAIL 401', failed: true });
    expect([session.problem?.kind, session.reply]).toEqual(['signed-out', undefined]);
  });

  it('gives a slash command to the model as text', async () => {
    await rig.admin.ok('send', id, '/init SAY as text', '--text', '--yes');
    expect(await rig.session(id, { status: 'idle', reply: 'as text' })).toMatchObject({
      task: '[chat] /init SAY as text',
    });
  });

  it('runs a command that the agent has announced, and none that changes its settings', async () => {
    const listed = (await rig.admin.json<Option[]>('commands', id)).map((each) => each.name);
    expect(listed).toContain('init');
    expect(listed).not.toContain('extensions');
    const [command, reply] =
      name === 'gemini' ? ['/memory show', 'Memory is currently empty'] : ['/init', 'Echo: '];
    expect(await rig.admin.ok('send', id, command, '--yes', '--wait')).toContain(reply);
  });

  it('switches its mode, and its model where the protocol has a way, and writes no settings', async () => {
    const file = name === 'gemini' ? '.gemini/settings.json' : '.config/opencode/opencode.json';
    const settings = readFileSync(join(box.home, file), 'utf8');
    const choose = async (setting: string, choice: string) => {
      const { code, stdout, stderr } = await rig.admin.run([setting, id, choice, '--yes']);
      return `${code} ${stderr}${stdout}`;
    };
    const usual = (await rig.admin.json<Choices>('mode', id)).current!;
    await rig.admin.ok('mode', id, 'plan', '--yes');
    expect((await rig.admin.json<Choices>('mode', id)).current).toBe('plan');
    await rig.admin.ok('send', id, 'SAY planning', '--yes', '--wait');
    expect(JSON.stringify(rig.model.requests.at(-1))).toMatch(
      /Active Approval Mode: Plan|Plan mode ACTIVE/,
    );
    expect(JSON.stringify(await read())).not.toContain('MODE_UPDATE');
    expect(await choose('mode', usual)).toMatch(/^0 .*raises its rights/s);
    expect(await choose('mode', 'yolo')).toMatch(
      name === 'gemini' ? /^1 .*allow_bypass/s : /^1 .*Choose from/s,
    );

    const { options, current } = await rig.admin.json<Choices>('model', id);
    expect(options.length > 0).toBe(name === 'opencode');
    for (const model of current ? [options[0]!.name, current] : []) {
      await rig.admin.ok('model', id, model, '--yes');
      await rig.session(id, { model });
    }
    expect(readFileSync(join(box.home, file), 'utf8')).toBe(settings);
  });

  it('holds a send while a request is open, and approves only that one call', async () => {
    await rig.send(id, AGENTS[name].shell('touch approved'));
    const first = await rig.request(id);
    expect(first.detail).toContain('touch approved');
    const held = await rig.send(id, AGENTS[name].shell('touch denied'));
    await rig.step(held, 'waiting');
    expect(made('approved')).toBe(false);
    await rig.admin.ok('approve', first.code);
    await until(() => made('approved'));

    const second = await rig.request(id, first);
    await rig.admin.ok('deny', second.code, 'SAY understood');
    await rig.session(id, { status: 'idle', reply: 'understood' });
    expect(made('denied')).toBe(false);
    expect(
      (await read()).filter(({ call }) => call).map(({ text }) => /touch \w+/.exec(text)?.[0]),
    ).toEqual(['touch approved', 'touch denied']);
  });

  it('shows what a write over a file would remove', async () => {
    const path = join(box.project('api'), 'notes.txt');
    writeFileSync(path, 'precious\n');
    await rig.send(
      id,
      name === 'gemini'
        ? tool('write_file', { file_path: path, content: 'new\n' })
        : tool('write', { filePath: path, content: 'new\n' }),
    );
    const { code, detail } = await rig.request(id);
    await rig.admin.ok('deny', code);
    await rig.session(id, { status: 'idle' });
    expect(detail).toMatch(/^-precious$/m);
  });

  it.each(['busy', 'waiting'] as const)('is interrupted while %s', async (status) => {
    await rig.step(
      await rig.send(id, status === 'busy' ? `HOLD ${name}` : AGENTS[name].shell('touch never')),
    );
    await rig.session(id, { status });
    expect(await rig.admin.ok('interrupt', id, '--yes')).toContain('Interrupted');
    await rig.session(id, { status: 'idle' });
    expect(made('never')).toBe(false);
  });

  it('refuses what it does not declare, and exits for good', async () => {
    expect((await rig.admin.run(['ask', id, 'why?'])).stderr).toContain(`acp-${name}`);
    expect((await rig.admin.run(['takeover', id, '--yes'])).stderr).toContain(
      'takes messages as it is',
    );
    const pid = await pidOf();
    expect((await rig.admin.run(['exit', id, '--yes'])).stderr).toContain('cannot be resumed');
    await rig.session(id, { status: 'ended', control: 'none' });
    expect(await isGone(pid)).toBe(true);
    expect((await rig.admin.run(['send', id, 'more', '--yes'])).stderr).toContain(
      'cannot be resumed',
    );
  });

  it.each(['SIGTERM', 'SIGKILL'] as const)(
    'ends when the host-agent gets %s, and stays readable',
    async (signal) => {
      await run('SAY kept');
      await rig.session(id, { status: 'idle', reply: 'kept' });
      const pid = await pidOf();
      await box.agent.stop(signal);
      await until(() => isGone(pid));
      await box.startAgent();
      await rig.session(id, { status: 'ended', lastSeenAt: undefined });
      expect((await read()).at(-1)!.text).toBe('kept');
    },
  );
});

it('says why an agent would not start', async () => {
  const settings = (box: Box) => `host.workspaces.api = "${box.project('api')}"
host.acp.missing.command = "no-such-program"
host.acp.broken = { command = "sh", args = ["-c", "echo sign in first >&2; exit 1"] }`;
  await rig.addBox('bare', {
    prepare: (box) => box.write('.agentmesh/config.toml', settings(box)),
  });
  const run = async (agent: string) => {
    const { code, stdout, stderr } = await rig.admin.run([
      'run',
      'bare',
      'api',
      '--agent',
      agent,
      '--yes',
    ]);
    return `${code} ${stdout}${stderr}`;
  };
  expect(await run('acp-missing')).toMatch(/^1 .*no no-such-program on its PATH/s);
  expect(await run('acp-broken')).toMatch(/^1 .*sign in first/s);
  expect(await run('other')).toMatch(/^1 .*Choose from: claude.* acp-broken/s);
  expect(await rig.admin.ok('agents')).toMatch(/bare +acp-missing +not installed/);
});
