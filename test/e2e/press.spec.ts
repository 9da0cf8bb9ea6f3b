import type { AuditRecord, Proposal } from '#protocol';
import { Rig, until, type AcpClient, type Box, type ClaudeWorker } from '../rig/index.js';

let rig: Rig;
let box: Box;
let worker: ClaudeWorker;
let chat: AcpClient;

beforeAll(async () => {
  rig = await Rig.start();
  await rig.addPerson('ann');
  box = await rig.addBox('box', { owner: 'ann' });
  chat = await rig.chat();
});
afterAll(() => rig.close());
beforeEach(async () => {
  worker = await box.claude();
  await rig.session(worker.id, { status: 'idle', control: 'tmux' });
  await say(`use ${worker.id}`);
});
afterEach(() => worker.close());

const say = (text: string) => chat.from('ann', text);
const propose = (...keys: string[]) =>
  rig.api.call<Proposal>('POST', `sessions/${worker.id}/press`, { keys });
const confirm = async ({ id }: Proposal) =>
  rig.step(await rig.api.call<Proposal>('POST', `proposals/${id}/confirm`));
const chosenRow = () => /❯ (\d)\./.exec(worker.screen)?.[1];

async function openMenu() {
  await worker.enter('/model');
  await rig.request(worker.id);
  await until(chosenRow);
}

/** The agent may still be drawing its notices, and a proposal is void once its screen has changed. */
const pressed = (...keys: string[]) =>
  until(async () => {
    const step = await confirm(await propose(...keys));
    return step.reason?.key !== 'press-screen-changed' && step;
  });

it('shows the screen and the keys, and presses them once confirmed', async () => {
  await openMenu();
  expect(await say('requests')).toMatch(/`press box:\w+ escape`/);
  expect(await say('按键 下，ESC')).toMatch(/`down escape`[^]*Select model/);
  const row = Number(chosenRow());
  expect(await pressed('down', 'down')).toMatchObject({ reason: { key: 'pressed-open' } });
  expect(Number(chosenRow())).toBe(row + 2);
  expect(await pressed('up', 'Esc')).toMatchObject({ state: 'done' });
  await rig.session(worker.id, { status: 'idle' });
  const audit = JSON.stringify(
    await rig.api.get<AuditRecord[]>('audit', { event: 'proposal.made' }),
  );
  expect(audit).toContain('Select model');
  expect(audit).not.toContain('"hash"');
});

it('presses nothing once the screen has changed', async () => {
  await openMenu();
  const [proposal, row] = [await propose('enter'), chosenRow()];
  worker.keys('Down');
  await until(() => chosenRow() !== row);
  expect(await confirm(proposal)).toMatchObject({
    state: 'failed',
    reason: { key: 'press-screen-changed' },
  });
  expect(worker.screen).toContain('Select model');
});

it('refuses the prompt, a request that has a code, and keys after one that chooses', async () => {
  expect((await rig.admin.run(['press', worker.id, 'enter', '--yes'])).stderr).toMatch(/no dialog/);
  for (const keys of ['enter enter', '1 enter', 'shift-tab', ''])
    expect(await say(`press ${keys}`)).toMatch(/Name up to 20 keys/);
  await worker.prompt('TOOL Bash {"command":"touch x"}', 'waiting');
  const { code } = await until(async () => {
    const request = await rig.request(worker.id);
    return request.kind === 'permission' && request;
  });
  expect(await say('press 2')).toContain(`is the request ${code}`);
});
