// Each way in which tmux is driven, on the versions that `npm test` installs, alone and mixed.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import type { Frame, Proposal } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Finding } from '../../apps/cli/src/features/doctor/finding.js';
import { ClaudeWorker, Rig, until, type Box } from '../rig/index.js';

const installed = (process.env.AGENTMESH_TEST_TMUX ?? '').split(':').filter(Boolean);
const programs = (installed.length > 0 ? installed : [which.sync('tmux')]).map((program) => ({
  program,
  version: execFileSync(program, ['-V'], { encoding: 'utf8' }).trim().replace('tmux ', ''),
}));
const [oldest, newest] = [programs[0]!, programs.at(-1)!];
const pairs = [
  ...programs.map((each) => ({ server: each, client: each })),
  ...(oldest === newest
    ? []
    : [
        { server: oldest, client: newest },
        { server: newest, client: oldest },
      ]),
];

const sizeOf = (worker: ClaudeWorker) =>
  worker.tmux('display-message', '-p', '#{pane_width}x#{pane_height}').trim();

let rig: Rig;
let boxes = 0;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

describe.each(pairs)('a server of $server.version and a client of $client.version', (pair) => {
  let box: Box;
  let worker: ClaudeWorker;

  let path: string;
  const pathWith = ({ program }: typeof oldest) => path.replace(':', `:${dirname(program)}:`);

  beforeAll(async () => {
    box = await rig.addBox(`box${++boxes}`, {
      prepare(each) {
        path = each.env.PATH!;
        each.env.PATH = pathWith(pair.client);
      },
    });
    box.env.PATH = pathWith(pair.server);
    worker = await box.claude();
    await rig.session(worker.id, { control: 'tmux', status: 'idle' });
  });
  afterAll(() => box.close());

  it('sends, interrupts and denies', async () => {
    const text = 'run the tests; 好\nDRIP forever working';
    await rig.admin.ok('send', worker.id, text, '--yes');
    await worker.shows(/● working/);
    expect(worker.prompts).toEqual([text]);
    expect(await rig.admin.ok('interrupt', worker.id, '--yes')).toMatch(/Interrupted/);

    await rig.send(worker.id, 'TOOL Bash {"command":"touch denied"}');
    expect(await rig.admin.ok('deny', (await rig.request(worker.id)).code)).toMatch(/Denied/);
    await worker.is('idle');
    expect(existsSync(join(worker.cwd, 'denied'))).toBe(false);
  });

  it('mirrors and captures what is typed under a lease, control keys included', async () => {
    const size = sizeOf(worker);
    const socket = await rig.socket();
    let shown: Frame | undefined;
    socket.on('frame', ({ frame }) => (shown = frame));
    await socket.emitWithAck('terminal.watch', { session: worker.id });
    const proposal = await rig.api.call<Proposal>('POST', `sessions/${worker.id}/lease`, {});
    await rig.api.call('POST', `proposals/${proposal.id}/confirm?wait=30`);
    const { lease } = proposal.steps[0]!.action as ActionOf<'lease'>;
    await socket.emitWithAck('terminal.type', { lease, keys: '\x1b[Z' });
    await until(() => /accept.*edits/.test(shown!.ansi), { context: () => worker.screen });
    expect([`${shown!.columns}x${shown!.rows}`, sizeOf(worker)]).toEqual([size, size]);
    expect(await rig.admin.ok('screen', worker.id)).toContain('accept edits on');
  });

  it('starts a session and types its first prompt', async () => {
    const { steps } = await rig.admin.json<Proposal>(
      'run',
      box.name,
      worker.cwd,
      'SAY new',
      '--yes',
    );
    await rig.session(steps[0]!.session, { reply: 'new' });
    const started = await ClaudeWorker.startedFor(box, steps[0]!.session);
    expect(sizeOf(started)).toBe('120x50');
    await rig.admin.ok('exit', steps[0]!.session, '--yes');
    await until(
      () => !box.tmux(['list-panes', '-a', '-F', '#{pane_id} ']).includes(`${started.pane} `),
    );
  });

  it('is proved by doctor', async () => {
    const { stdout } = await box.run(['doctor', '--json'], {
      env: { PATH: pathWith(pair.client) },
    });
    expect((JSON.parse(stdout) as Finding[]).find(({ check }) => check === 'tmux')).toMatchObject({
      state: 'ok',
      detail: expect.stringContaining(`${pair.server.version}; typing works`),
    });
  });
});
