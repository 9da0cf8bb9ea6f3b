import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { processes } from '#processes';
import type { Session } from '#protocol';
import { AGENTS, Desk, installAgent, Rig, until, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;
let first: { desk: Desk; id: string };
let second: typeof first;

const made = (file: string) => existsSync(join(box.project('api'), file));

async function start(reply: string) {
  const desk = await Desk.open(box, 'codex', undefined, 'codex');
  await desk.enter(`SAY ${reply}`);
  const { id } = await until(
    async () => (await rig.api.get<Session[]>('sessions')).find((each) => each.reply === reply),
    { context: () => desk.screen },
  );
  await rig.session(id, { control: 'native', status: 'idle' });
  return { desk, id };
}

beforeAll(async () => {
  rig = await Rig.start();
  await rig.addPerson('ann');
  box = await rig.addBox('box', { prepare: (each) => installAgent(each, 'codex', rig.model.url) });
  first = await start('first');
});
afterAll(async () => {
  // The daemon outlives its terminals. It is known by this box's home in its environment.
  const own = (await processes.matching(/codex/)).filter(
    ({ pid }) => processes.launch(pid)?.env.HOME === box.home,
  );
  for (const { pid } of own) process.kill(pid, 'SIGKILL');
  await rig.close();
});

it("keeps the daemon's threads apart, and sends to one without touching its draft", async () => {
  const chat = await rig.chat();
  await chat.from('ann', `use ${first.id}`);
  second = await start('second');
  await first.desk.type('my draft');
  await chat.from('ann', 'send SAY through the daemon');
  expect(await chat.from('ann', 'yes')).toContain('Delivered');
  await first.desk.shows(/• through the daemon[^]*› my draft/);
  expect(await rig.session(second.id)).toMatchObject({
    reply: 'second',
    worker: (await rig.session(first.id)).worker,
  });
});

it('approves one call, denies a patch, and sees an answer at the desk', async () => {
  const { desk, id } = second;
  await rig.send(id, AGENTS.codex.shell('touch approved'));
  const command = await rig.request(id);
  expect(command.detail).toContain('touch approved');
  await rig.admin.ok('approve', command.code);
  await until(() => made('approved'));
  writeFileSync(join(box.project('api'), 'approved'), 'old line\n');

  await rig.send(
    id,
    `TOOL exec_command ${JSON.stringify({ cmd: "apply_patch <<'E'\n*** Begin Patch\n*** Add File: denied\n+new line\n*** Add File: approved\n+over it\n*** End Patch\nE" })}`,
  );
  const patch = await rig.request(id, command);
  expect(patch.detail).toContain('+new line');
  expect(patch.detail).toContain('-old line');
  await rig.admin.ok('deny', patch.code);
  await rig.session(id, { status: 'idle' });
  expect(made('denied')).toBe(false);

  await rig.send(id, AGENTS.codex.shell('touch desk'));
  const { code } = await rig.request(id, patch);
  await desk.shows(/\$ touch desk/);
  desk.keys('Escape');
  await rig.session(id, { status: 'idle' });
  expect((await rig.admin.run(['approve', code])).code).toBe(1);
  expect(made('desk')).toBe(false);
});

it('shows what a patch replaces in a folder of its own, by adding a file or by moving one', async () => {
  const { id } = second;
  const folder = join(box.project('api'), 'my docs/inner');
  mkdirSync(folder, { recursive: true });
  for (const name of ['added', 'source', 'target'])
    writeFileSync(join(folder, name), `old ${name}\n`);
  const cmd =
    "cd inner && apply_patch <<'E'\n*** Begin Patch\n*** Add File: added\n+over it\n" +
    '*** Update File: source\n*** Move to: target\n@@\n-old source\n+moved\n*** End Patch\nE';
  await rig.send(id, `TOOL exec_command ${JSON.stringify({ cmd, workdir: 'my docs' })}`);
  const { code, detail, replaces } = await rig.request(id);
  await rig.admin.ok('deny', code);
  await rig.session(id, { status: 'idle' });
  expect(replaces?.map(({ path }) => path)).toEqual([
    'my docs/inner/added',
    'my docs/inner/target',
  ]);
  expect(detail).toMatch(/-old added\n\+over it[^]*Move to: target[^]*-old target/);
});

it('shows a turn that outlives its terminal, interrupts it, and never ends the daemon', async () => {
  const { desk, id } = second;
  await rig.send(id, 'HOLD daemon');
  await rig.session(id, { status: 'busy', task: 'HOLD daemon' });
  desk.close();
  expect((await rig.admin.run(['exit', id, '--yes'])).stderr).toContain('other sessions too');
  expect(await rig.admin.ok('interrupt', id, '--yes')).toContain('Interrupted');
  expect(await rig.admin.ok('ask', first.id, 'SAY from the fork')).toContain('from the fork');
});
