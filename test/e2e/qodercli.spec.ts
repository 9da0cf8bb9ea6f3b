// What the real qodercli can show while signed out. The conformance suite has the rest, on a stand-in.
import { randomUUID } from 'node:crypto';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from '#protocol';
import { Desk, Rig, TranscriptWriter, until, type Box } from '../rig/index.js';
import { ROOT } from '../rig/sandbox.js';

const PROGRAM = join(ROOT, 'test/agents/node_modules/@qoder-ai/qodercli/bundle/qodercli.js');
const FOLDER = 'elsewhere/qoder';

let rig: Rig;
let box: Box;

const idOf = (localId: string) => `qoder:${localId}`;
const open = (flags: string) => Desk.open(box, 'qodercli', undefined, `qodercli ${flags}`);
const live = async () =>
  (await rig.api.get<Session[]>('sessions', { host: 'qoder', all: true }))
    .filter(({ status }) => status !== 'ended')
    .map(({ id }) => id);

function pastSession(): string {
  const transcript = new TranscriptWriter(join(box.home, FOLDER), box.project('api'));
  return transcript.prompt('an old task').reply('an old reply').sessionId;
}

/** Writes the logs of a run as qodercli does, under any pid and time. */
function logRun(localId: string, pid: number, at: number): void {
  const time = new Date(at).toISOString();
  const run = `${time.replace(/[:.]/g, '-')}-abc123-p${pid}`;
  box.write(`${FOLDER}/logs/sessions/api/${localId}/segments/${run}.jsonl`, '{}\n');
  box.write(
    `${FOLDER}/logs/runs/${run}/qodercli.log`,
    `${time} INFO  [session=${localId}] session.phase.finished phase="transcript.writer.initialized" success=true path="/${localId}.jsonl" cwd="${box.project('api')}"\n`,
  );
}

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('qoder', {
    prepare(each) {
      each.env.QODER_CONFIG_DIR = join(each.home, FOLDER);
      symlinkSync(PROGRAM, join(each.home, 'bin/qodercli'));
    },
  });
});
afterAll(() => rig.close());

it('finds a new session, and types nothing into its sign-in screen', async () => {
  const localId = randomUUID();
  const desk = await open(`--session-id ${localId}`);
  await rig.session(idOf(localId), {
    agent: 'qodercli',
    control: 'tmux',
    cwd: box.project('api'),
  });
  const before = desk.screen;
  expect(before).toContain('❯ 1. Sign in to continue');

  // This digit would choose "Exit the application", and Enter would start signing in.
  const held = await rig.send(idOf(localId), '2');
  await rig.step(held, 'wait-dialog');
  expect((await rig.admin.run(['interrupt', idOf(localId), '--yes'])).stderr).toContain('no turn');
  expect(await rig.request(idOf(localId))).toMatchObject({ kind: 'unknown' });
  expect(desk.screen).toBe(before);

  await rig.admin.ok('exit', idOf(localId), '--yes');
  await until(async () => (await live()).length === 0);
  desk.close();
});

it('matches a resumed session, and not the id that the process first logs under', async () => {
  const [resumed, other] = [pastSession(), pastSession()];
  const desk = await open(`--resume ${resumed}`);
  await rig.session(idOf(resumed), { control: 'tmux', status: 'waiting', reply: 'an old reply' });
  await rig.session(idOf(other), { status: 'ended' });
  expect(await live()).toEqual([idOf(resumed)]);
  desk.close();
  await rig.session(idOf(resumed), { status: 'ended' });
});

it('starts a fork whose flags qodercli accepts, and passes on that it is signed out', async () => {
  const localId = pastSession();
  const project = box.project('api').replace(/[^a-z\d]/gi, '-');
  const path = join(box.home, FOLDER, 'projects', project, `${localId}.jsonl`);
  const before = readFileSync(path, 'utf8');
  await rig.session(idOf(localId), { status: 'ended' });
  const { stdout, stderr } = await rig.admin.run(['ask', idOf(localId), 'what was done?']);
  expect(stdout + stderr).toContain('Not logged in');
  expect(readFileSync(path, 'utf8')).toBe(before);
});

it('follows a run from one session to the next, and takes no other process for its own', async () => {
  const [reused, foreign, first, second] = [
    pastSession(),
    pastSession(),
    pastSession(),
    pastSession(),
  ];
  const [stranger, worker] = [box.spawn('cat', []), box.spawn('cat', [])];
  const now = Date.now();
  logRun(reused, stranger.pid, now - 60_000);
  logRun(foreign, stranger.pid, now + 3_600_000);
  logRun(first, worker.pid, now);
  await rig.session(idOf(first), { status: 'idle' });
  expect(await live()).toEqual([idOf(first)]);

  logRun(second, worker.pid, now);
  await rig.session(idOf(second), { status: 'idle' });
  await rig.session(idOf(first), { status: 'ended' });
});
