// A worker starts in any home, and none is ended for one that would not start.
import { randomUUID } from 'node:crypto';
import { realpathSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { processes } from '#processes';
import type { Proposal } from '#protocol';
import { ClaudeWorker, Rig, until, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;
let claude: string;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box', { prepare: (each) => (each.env.SHELL = '/bin/bash') });
  claude = realpathSync(join(box.home, 'bin/claude'));
});
afterAll(() => rig.close());

const isRunning = async ({ pid }: ClaudeWorker) => (await processes.inspect([pid])).has(pid);
const replace = (path: string, script: string) => {
  rmSync(join(box.home, path), { force: true });
  box.write(path, script, 0o755);
};

/** After a restart, the host has only the limits of the session's last worker. */
async function forgetLaunchOf(id: string): Promise<void> {
  await rig.session(id, { status: 'ended' });
  await box.agent.stop();
  await rig.hostIs(box.name, 'offline');
  await box.startAgent();
  await rig.session(id, { status: 'ended', lastSeenAt: undefined });
}

describe('a takeover', () => {
  let worker: ClaudeWorker;
  const takeOver = () => rig.admin.run(['takeover', worker.id, '--yes']);

  beforeAll(async () => {
    worker = await box.claude({ isInPlainTerminal: true });
    await worker.prompt('SAY before');
    await rig.session(worker.id, { control: 'takeover', status: 'idle', reply: 'before' });
  });

  it.each([
    ['has lost its interpreter', '#!/usr/bin/env no-such-node\n', /left running.*no-such-node/],
    [
      'is a shim for a version that is gone',
      '#!/bin/sh\necho v18 is not installed >&2; exit 1',
      /left running.*v18 is not/,
    ],
  ])('leaves the worker running when its program %s', async (_, script, reason) => {
    replace('bin/claude', script);
    expect((await takeOver()).stderr).toMatch(reason);
    expect(await isRunning(worker)).toBe(true);
  });

  it('leaves the worker running when tmux opens no pane', async () => {
    replace('bin/claude', `#!/bin/sh\nexec ${claude} "$@"`);
    replace('bin/tmux', '#!/bin/sh\necho no more terminals >&2; exit 1');
    const { stderr } = await takeOver();
    rmSync(join(box.home, 'bin/tmux'));
    expect(stderr).toMatch(/tmux could not open a pane.*no more terminals/);
    expect(await isRunning(worker)).toBe(true);
  });

  it('resumes with the alias when the program has moved, where tmux destroys detached sessions', async () => {
    rmSync(join(box.home, 'bin/claude'));
    symlinkSync(claude, join(box.project('local'), 'claude'));
    box.write(
      '.bashrc',
      `alias claude='FROM_ALIAS=yes ~/work/local/claude --verbose --dangerously-skip-permissions'`,
    );
    box.write('.tmux.conf', 'set -g destroy-unattached on\n');
    await rig.admin.ok('send', worker.id, 'SAY after', '--yes');
    await rig.session(worker.id, { control: 'tmux', reply: 'after' });
    expect(await isRunning(worker)).toBe(false);
    expect(box.tmux(['show-options', '-gv', 'destroy-unattached'])).toBe('on\n');
  });
});

it('runs an alias without what it permits, on a server of its own if the usual one would end', async () => {
  box.tmux(['set-option', '-s', 'exit-unattached', 'on']);
  box.write('.tmux.conf', 'set -s exit-unattached on\n');
  await box.ok('workspaces', 'add', box.project('api'));
  const run = ['run', 'box', box.project('api'), 'SAY new', '--yes', '--no-wait'];
  const proposal = await rig.admin.json<Proposal>(...run);
  const { reason, session, notes } = await rig.step(proposal, 'done');
  expect(notes).toContainEqual({ key: 'host-adds-flags', values: { flags: '--verbose' } });
  expect(notes).toContainEqual({
    key: 'alias-flags-dropped',
    values: { flags: '--dangerously-skip-permissions' },
  });
  expect(reason!.values!.attach).toMatch(/^tmux -L agentmesh attach -t api-/);
  const { worker } = await rig.session(session, { control: 'tmux', reply: 'new' });
  const { args, env } = processes.launch(Number.parseInt(worker!, 10))!;
  expect([args.slice(1, -1), env.FROM_ALIAS]).toEqual([['--verbose'], 'yes']);
});

it("resumes with the host's own program when a worker's command line could not be read", async () => {
  const { pid } = box.spawn('bash', ['-c', "exec -a '' cat"]);
  await until(async () => !(await processes.commandOf(pid))?.includes('exec'));
  const { id, transcript } = await box.standIn('nameless', {}, pid);
  transcript.prompt('hello').reply('hi');
  await rig.session(id, { status: 'idle', reply: 'hi' });
  const { steps } = await rig.api.call<Proposal>('POST', `sessions/${id}/takeover`, {});
  expect(steps[0]!.notes).toContainEqual({ key: 'launch-unknown' });
});

it('keeps an alias from lifting the limits of a run, and from adding to a resume unannounced', async () => {
  const flags = '--permission-mode plan --continue --model opus --settings ~/lax.json';
  box.write('.bashrc', `alias claude='~/work/local/claude ${flags}'`);
  const added = async (...command: string[]) =>
    (await rig.admin.run(command)).stderr.match(/(?<=(adds|alias): ).*/g);
  expect(await added('run', 'box', box.project('api'), '--model', 'haiku')).toEqual([
    '--permission-mode plan --settings …',
    '--continue',
  ]);

  const { id, transcript, process } = await box.standIn('api');
  transcript.prompt('hello').reply('hi');
  await rig.session(id, { status: 'idle', reply: 'hi' });
  await process.stop();
  await forgetLaunchOf(id);
  expect(await added('takeover', id)).toEqual(['--model opus --settings …']);
});

it("resumes with no variable of the shell's that permits more than the session had", async () => {
  const [sessionId, cwd] = [randomUUID(), box.project('api')];
  const timestamp = new Date(Date.now() - 3_600_000).toISOString();
  const lines = [
    { sessionId, projectHash: 'api', startTime: timestamp },
    { id: '1', type: 'user', content: [{ text: 'hello' }], timestamp },
  ];
  box.write('.gemini/tmp/api/.project_root', cwd);
  box.write(
    `.gemini/tmp/api/chats/session-2026-01-01T00-00-${sessionId.slice(0, 8)}.jsonl`,
    lines.map((line) => `${JSON.stringify(line)}\n`).join(''),
  );
  box.write('bin/gemini', '#!/bin/sh\necho "sandbox=[$GEMINI_SANDBOX]"; exit 1', 0o755);
  box.write('.bash_profile', `. ~/.profile; alias gemini='GEMINI_SANDBOX=false gemini'`);
  await box.ok('hooks', 'install');
  const id = `box:${sessionId}`;
  const resume = async (...flags: string[]) =>
    (await rig.admin.run(['takeover', id, ...flags])).stderr;
  await rig.session(id, { status: 'ended' });
  expect(await resume()).toContain('The host adds: GEMINI_SANDBOX=…');

  const worker = box.spawn('cat', []);
  const entry = { session_id: sessionId, transcript_path: '/nowhere', cwd, timestamp: new Date() };
  box.write(`.gemini/agentmesh-workers/${worker.pid}.json`, JSON.stringify(entry));
  await rig.session(id, { status: 'idle' });
  await worker.stop();
  await forgetLaunchOf(id);
  expect(await resume('--yes')).toContain('sandbox=[]');
});
