import type { Progress } from '#features/progress';
import { Rig, until, type AcpClient, type Box, type ClaudeWorker } from '../rig/index.js';

let rig: Rig;
let box: Box;
let worker: ClaudeWorker;
let chat: AcpClient;

const say = (words: string) => chat.from('ann', words);
/** Each word is different, so that a part which is repeated or skipped shows. */
const numbered = (count: number) => Array.from({ length: count }, (_, n) => `w${n}`);

async function heardUntil(words: string, pattern: RegExp): Promise<string> {
  let heard = await say(words);
  await until(async () => pattern.test(heard) || pattern.test((heard += await say('pending'))), {
    context: () => heard,
  });
  return heard;
}

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
  await rig.addPerson('ann');
  worker = await box.claude();
  await rig.session(worker.id, { status: 'idle' });
  chat = await rig.chat();
  await say(`use ${worker.id}`);
});
afterAll(() => rig.close());

/** It asks again, since what a busy host does not tell in time is left out. */
async function expectStatus(session: string, pattern: RegExp): Promise<void> {
  for (const status of [() => say(`status ${session}`), () => rig.admin.ok('status', session)]) {
    let shown = '';
    await until(async () => pattern.test((shown = await status())), { context: () => shown });
  }
}

it('shows the mode and the context that is left, in chat and the CLI', async () => {
  await worker.prompt('SAY hello');
  await expectStatus(worker.id, /Mode: default\nContext: \d+% left/);
});

it('keeps the lines of a reply, and names no mode that it cannot see', async () => {
  const { id, transcript } = await box.standIn('web');
  transcript.prompt('Go', { permissionMode: 'plan' }).reply('Done:\n- one\n- two');
  await expectStatus(id, /> Done:\n> - one\n> - two/);
  expect(await rig.admin.json<Progress>('status', id)).not.toHaveProperty('mode');
});

it('goes on with `more` from where a notice or a status was cut', async () => {
  const words = numbered(700);
  await say(`send SAY ${words.join(' ')}`);
  const notice = await heardUntil('yes', /cut: say `more`/);
  const quoted = `${notice}\n${await say('more')}`.match(/^> [w\d ]+$/gm)!;
  expect(quoted.join('').replace(/[> ]/g, '')).toBe(words.join(''));
  expect(await say('more')).toContain('nothing more');

  await say('status');
  expect(await say('more')).toMatch(/more characters: say `more`/);
});

it('pages a report, and keeps its place through a reply that is whole', async () => {
  for (let n = 10; n < 32; n++)
    await rig.api.call('POST', 'presets', { name: `p${n}`, workspace: 'api' });
  expect(await say('presets')).toMatch(/p29[^]*2 more: say `more`/);
  await say('schedules');
  expect((await say('more')).match(/p\d\d/g)).toEqual(['p30', 'p31']);
});

it('says what was approved before what follows from it', async () => {
  await say('send TOOL Bash {"command":"touch gradle.lock"}');
  await heardUntil('yes', /approve \w+/);
  const { code } = await rig.request(worker.id);
  expect(await heardUntil(`approve ${code}`, /> Result/)).toMatch(/Approved[^]*> Result/);
});
