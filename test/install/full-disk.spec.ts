import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Proposal } from '#protocol';
import { Rig, type Account, type Box, type ClaudeWorker } from '../rig/index.js';

let rig: Rig;
let box: Box;
let worker: ClaudeWorker;

/** The sandbox has mounts of its own, so these go when it does. */
function onSmallDisk({ home }: Account) {
  const folder = join(home, '.agentmesh');
  mkdirSync(folder, { recursive: true });
  execFileSync('sh', [
    '-c',
    'cp -a "$0" "$0.old" && mount -t tmpfs -o size=8m tmpfs "$0" && cp -a "$0.old/." "$0"',
    folder,
  ]);
}

function fill({ home }: Account) {
  const path = join(home, '.agentmesh/filler');
  expect(spawnSync('dd', ['if=/dev/zero', `of=${path}`, 'bs=4k']).stderr.toString()).toMatch(
    /No space left/,
  );
  return () => rmSync(path);
}

beforeAll(async () => {
  rig = await Rig.start();
  await rig.hub.stop();
  onSmallDisk(rig.admin);
  await rig.startHub();
  box = await rig.addBox('box', { prepare: onSmallDisk });
  worker = await box.claude();
  await rig.session(worker.id, { status: 'idle' });
});
afterAll(() => rig.close());

it("confirms nothing while the hub's disk is full, goes on reading, and loses nothing that waited", async () => {
  await worker.prompt('HOLD full', 'busy');
  await rig.session(worker.id, { status: 'busy' });
  const waiting = await rig.send(worker.id, 'SAY waited');
  await rig.step(waiting, 'wait-busy');
  const { id } = await rig.api.call<Proposal>('POST', `sessions/${worker.id}/send`, {
    text: 'SAY refused',
  });

  const free = fill(rig.admin);
  expect((await rig.admin.run(['confirm', id])).stderr).toMatch(/disk is full.*Free some space/);
  rig.model.release('full');
  await rig.session(worker.id, { status: 'idle' });
  await worker.prompt('TOOL Bash {"command":"touch asked"}', 'waiting');
  await rig.session(worker.id, { status: 'waiting' });
  expect(await rig.admin.ok('read', worker.id)).toContain('Released full');

  free();
  await rig.admin.ok('deny', (await rig.request(worker.id)).code);
  expect(await rig.step(waiting)).toMatchObject({ state: 'done' });
  expect(worker.prompts.filter((each) => each.startsWith('SAY'))).toEqual(['SAY waited']);
});

it("types nothing that it cannot journal while the host's disk is full", async () => {
  await rig.session(worker.id, { status: 'idle' });
  const free = fill(box);
  expect((await rig.admin.run(['send', worker.id, 'SAY unjournalled', '--yes'])).stderr).toMatch(
    /Not done.*disk is full/,
  );
  await worker.prompt('SAY at the desk');
  await rig.session(worker.id, { reply: 'at the desk' });
  free();
  await rig.admin.ok('send', worker.id, 'SAY again', '--yes');
  expect(worker.prompts.slice(-2)).toEqual(['SAY at the desk', 'SAY again']);
});
