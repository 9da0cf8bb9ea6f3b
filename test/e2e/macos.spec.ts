import { openSync, readFileSync, writeSync } from 'node:fs';
import { spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { processes } from '#processes';
import type { Session } from '#protocol';
import { Desk, Rig, until, type Box } from '../rig/index.js';
import { AS_MACOS, freePort } from '../rig/sandbox.js';

const SYSTEMS = { linux: {}, macos: AS_MACOS };
const line = (record: object) =>
  `${JSON.stringify({ timestamp: new Date().toISOString(), ...record })}\n`;

let rig: Rig;
const boxes: Record<string, Box> = {};
const children: ChildProcess[] = [];
beforeAll(async () => {
  rig = await Rig.start();
  for (const [name, variables] of Object.entries(SYSTEMS))
    boxes[name] = await rig.addBox(name, { prepare: (box) => Object.assign(box.env, variables) });
});
afterAll(async () => {
  for (const child of children) child.kill();
  await rig.close();
});

/** Starts an idle process that goes by this command, and holds the files open. */
function standIn(box: Box, argv0: string, cwd: string, ...files: number[]): ChildProcess {
  const child = spawn('/bin/cat', { argv0, cwd, env: box.env, stdio: ['pipe', 1, 2, ...files] });
  children.push(child);
  return child;
}

describe.each(Object.keys(SYSTEMS))('as on %s', (name) => {
  it('follows a Codex that keeps its rollout open, under a path with a space', async () => {
    const box = boxes[name]!;
    const [id, cwd] = [randomUUID(), box.project('api')];
    const rollout = openSync(box.write(`.codex/sessions/2026/01/01/rollout-${id}.jsonl`, ''), 'a');
    const lock = openSync(box.write(`.codex/thread-writer-locks/${id}.lock`, ''), 'r');
    const note = (payload: object) => writeSync(rollout, line({ type: 'event_msg', payload }));
    const say = (type: string, text: string) =>
      note({ type: 'item_completed', item: { type, content: [{ type: 'text', text }] } });
    const codex = standIn(box, join(box.home, 'Application Support/codex'), cwd, rollout, lock);
    // Once a later file has been noticed, the rollout has been seen empty.
    await rig.session((await box.standIn('later')).id);
    writeSync(rollout, line({ type: 'session_meta', payload: { id, cwd, source: 'cli' } }));
    await rig.session(`${name}:${id}`, { status: 'idle' });

    note({ type: 'task_started' });
    say('UserMessage', 'count the otters');
    await rig.session(`${name}:${id}`, { status: 'busy', task: 'count the otters' });
    say('AgentMessage', 'Nine.');
    note({ type: 'task_complete' });
    const { worker } = await rig.session(`${name}:${id}`, { status: 'idle', reply: 'Nine.' });
    expect(worker).toMatch(`${codex.pid}@`);
    codex.kill();
    await rig.session(`${name}:${id}`, { status: 'ended' });
  });

  it('holds back only the sessions in the directory of a Pi that has no hook', async () => {
    const box = boxes[name]!;
    const [here, elsewhere] = ['我的 app', 'other'].map((project) => {
      const [id, cwd] = [randomUUID(), box.project(project)];
      const message = { role: 'user', content: 'hello' };
      box.write(
        `.pi/agent/sessions/any/${id}.jsonl`,
        line({ type: 'session', version: 3, id, cwd }) +
          line({ type: 'message', id: 'a', parentId: null, message }),
      );
      return `${name}:${id}`;
    });
    await rig.session(elsewhere!, { control: 'takeover' });
    const pi = standIn(box, 'pi', box.project('我的 app'));
    await rig.session(here!, { control: 'none' });
    expect(await rig.session(elsewhere!)).toMatchObject({ control: 'takeover' });
    pi.kill();
    await rig.session(here!, { control: 'takeover' });
  });
});

it("keeps a worker's arguments and environment through a takeover, with their spaces", async () => {
  const box = boxes.macos!;
  const text = 'never use --dangerously-skip-permissions';
  const desk = await Desk.open(
    box,
    'claude',
    'plain terminal',
    `NOTE='a B=c' claude --append-system-prompt '${text}'`,
  );
  await desk.enter('SAY ready');
  const { id } = await until(async () =>
    (await rig.api.get<Session[]>('sessions')).find(
      ({ reply, status }) => reply === 'ready' && status === 'idle',
    ),
  );
  await rig.admin.ok('takeover', id, '--yes');
  const { worker } = await rig.session(id, { control: 'tmux' });
  const { args, env } = processes.launch(Number.parseInt(worker!, 10))!;
  expect(args).toContain(text);
  expect(args).not.toContain('--dangerously-skip-permissions');
  expect([env.NOTE, env.B]).toEqual(['a B=c', undefined]);
});

it('runs a service where nobody is logged in at the desktop', async () => {
  const mac = rig.account('headless', AS_MACOS);
  const refusal = 'echo "125: Domain does not support specified action" >&2; exit 125';
  mac.write('bin/launchctl', `#!/bin/sh\n${refusal}`, 0o755);
  mac.write('bin/crontab', '#!/bin/sh\n[ "$1" = -l ] || cat > "$HOME/cron"', 0o755);
  mac.write('.agentmesh/config.toml', `hub.port = ${await freePort()}`, 0o600);
  try {
    expect(await mac.ok('service', 'install', 'hub')).toMatch(/is running.*cron starts it/);
    await mac.ok('service', 'stop');

    // It was installed at the desktop, and the Mac has restarted since.
    const record = '.agentmesh/services/hub.json';
    mac.write(record, readFileSync(join(mac.home, record), 'utf8').replace('detached', 'launchd'));
    expect(await mac.ok('service', 'start')).toMatch(/is running/);
    expect((await mac.run(['doctor'])).stdout).toMatch(/✓ hub service[^]*> Local Network/);
  } finally {
    await mac.ok('service', 'uninstall');
  }
  expect((await mac.run(['health', 'hub'])).code).toBe(1);
});
