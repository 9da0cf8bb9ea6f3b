import { openSync, writeSync } from 'node:fs';
import { spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Rig, type Box } from '../rig/index.js';
import { AS_MACOS } from '../rig/sandbox.js';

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
    const meta = line({ type: 'session_meta', payload: { id, cwd, source: 'cli' } });
    const rollout = openSync(
      box.write(`.codex/sessions/2026/01/01/rollout-${id}.jsonl`, meta),
      'a',
    );
    const lock = openSync(box.write(`.codex/thread-writer-locks/${id}.lock`, ''), 'r');
    const note = (payload: object) => writeSync(rollout, line({ type: 'event_msg', payload }));
    const say = (type: string, text: string) =>
      note({ type: 'item_completed', item: { type, content: [{ type: 'text', text }] } });
    const codex = standIn(box, join(box.home, 'Application Support/codex'), cwd, rollout, lock);
    await rig.session(`${name}:${id}`, { status: 'idle' });

    note({ type: 'task_started' });
    say('UserMessage', 'count the otters');
    await rig.session(`${name}:${id}`, { status: 'busy', task: 'count the otters' });
    say('AgentMessage', 'Nine.');
    note({ type: 'task_complete' });
    await rig.session(`${name}:${id}`, { status: 'idle', reply: 'Nine.' });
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
    await rig.session(elsewhere!, { control: 'takeover' });
    pi.kill();
    await rig.session(here!, { control: 'takeover' });
  });
});
