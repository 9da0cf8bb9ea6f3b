import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Schedule } from '#features/schedules';
import { processes } from '#processes';
import type { Proposal, Session } from '#protocol';
import type { ActionOf } from '#registry/actions';
import {
  Browser,
  Rig,
  SCREENS,
  until,
  type AcpClient,
  type Box,
  type Teammate,
} from '../rig/index.js';

let rig: Rig;
let ann: Teammate;
let one: Box;
let two: Box;
let chat: AcpClient;
let repository: string;

function prepare(box: Box) {
  const folder = box.project('api');
  const state = JSON.parse(readFileSync(join(box.home, '.claude.json'), 'utf8'));
  box.write(
    '.claude.json',
    JSON.stringify({ ...state, projects: { [folder]: { hasTrustDialogAccepted: true } } }),
  );
  box.write('work/api/src/main.txt', 'main');
  for (const command of ['init -b main', 'add .', 'commit -m first'])
    box.git(folder, ...command.split(' '));
  box.write(
    '.agentmesh/config.toml',
    `[host]
    agents.claude.flags = ["--permission-mode", "default"]
    workspaces.api = "${folder}"
    [host.checks.api]
    test = "pwd; echo token=hunter2hunter2 @src/main.txt; test -e fixed"
    slow = "sleep 60 & echo $! > ~/slow; wait"`,
  );
}

beforeAll(async () => {
  rig = await Rig.start();
  one = await rig.addBox('one', { prepare });
  two = await rig.addBox('two', { prepare });
  repository = one.project('api');
  ann = await rig.addPerson('ann');
  chat = await rig.chat();
});
afterAll(() => rig.close());

const say = (text: string) => chat.from('ann', text);
const failure = async (...args: string[]) => (await rig.admin.run(args)).stderr;
const run = async (...args: string[]) =>
  (await rig.admin.json<Proposal>('run', ...args, '--yes')).steps[0]!.session;
const exit = async (id: string) => {
  await rig.session(id, { status: 'idle' });
  await rig.admin.ok('exit', id, '--yes');
  await rig.session(id, { status: 'ended' });
};

it.each([
  ['run one api --worktree a..b', /cannot be a branch/],
  ['run one api --worktree=-x', /cannot be a branch/],
  ['run one api --worktree main', /already has a branch/],
  ['run one api/nowhere --when @daily', /is not a directory/],
  ['run one api hi --check lint', /no check lint.*test, slow/],
  ['run one api --check test', /give a prompt/],
  ['run one api --when soon', /not a time/],
  ['run one api --when @daily --time-zone Mars/Base', /not a time zone/],
  ['run nothing', /not a preset/],
])('refuses `%s` before anything is proposed', async (command, message) => {
  expect(await failure(...command.split(' '))).toMatch(message);
  expect(await rig.api.get('audit/proposals')).toEqual([]);
});

it('starts a session in a worktree, and removes that only when nothing would be lost', async () => {
  const id = await run('one', 'api/src', 'SAY hi', '--worktree', 'fix/login');
  const tree = join(repository, '.worktrees/fix-login');
  expect(await rig.session(id, { status: 'idle' })).toMatchObject({ cwd: join(tree, 'src') });
  expect([
    one.git(tree, 'branch', '--show-current'),
    one.git(repository, 'status', '--short'),
  ]).toEqual(['fix/login', '']);

  const removal = () => failure('worktrees', 'remove', 'fix/login', '--yes');
  expect(await removal()).toMatch(/a session is running/);
  await exit(id);
  const { id: proposed } = await rig.api.call<Proposal>('POST', 'worktrees/prune');
  writeFileSync(join(tree, 'new.txt'), 'work');
  expect(await failure('confirm', proposed)).toMatch(/uncommitted work/);
  for (const command of ['add .', 'commit -m work']) one.git(tree, ...command.split(' '));
  one.git(repository, 'worktree', 'add', '-b', 'develop', '.worktrees/twin', 'fix/login');
  expect(await removal()).toMatch(/not merged \(1\)/);
  expect(await say('worktrees prune')).toMatch(/No worktree can be removed/);

  one.git(repository, 'merge', 'fix/login');
  expect(await say('worktrees')).toMatch(/one .*fix-login\n +It can be removed/);
  await say('worktrees prune one');
  expect((await say('yes')).match(/Removed/g)).toHaveLength(2);
  expect([existsSync(tree), one.git(repository, 'branch')]).toEqual([false, 'develop\n* main']);
});

it('schedules no message that would need a takeover first', async () => {
  const { id, process } = await two.standIn('plain', { status: 'busy' });
  await rig.session(id, { control: 'takeover' });
  expect(await failure('send', id, 'hello', '--when', '@daily')).toMatch(/Only a plain message/);
  await process.stop();
  await until(
    async () =>
      !(await rig.api.get<Session[]>('sessions')).some((each) => each.id === id && each.worker),
  );
});

it('makes no worktree that would copy an excluded directory', async () => {
  await two.ok('config', 'set', 'host.exclude', join(two.project('api'), 'src'));
  expect(await failure('run', 'two', 'api', '--worktree', 'copy')).toMatch(/excluded directory/);
  await two.ok('config', 'unset', 'host.exclude');
});

it('expands a preset, on the least busy host that has its workspace and agent', async () => {
  expect(await say('presets add Review api --model scripted Look it over.')).toMatch(
    /review is saved/,
  );
  const { register, id } = await one.standIn('other', { status: 'busy' });
  await rig.session(id, { status: 'busy' });
  expect(await say('run review SAY closely')).toMatch(
    /'s two, in .*api\?.*scripted.*\n.*ann's preset review\.\ntwo is the least busy[^]*Look it over\.\n\nSAY closely/,
  );
  expect(await say('run one review')).toMatch(/'s one, in/);

  rmSync(join(two.home, 'bin/claude'));
  const { stdout } = await rig.admin.run(['run', 'review', '--json']);
  expect(JSON.parse(stdout).steps[0].host).toBe('one');
  register({ status: 'idle' });
  await say('no');
  await rig.admin.ok('cancel', JSON.parse(stdout).code);
  expect(
    (await (await rig.addPerson('bob')).account.run(['presets', 'remove', 'review'])).stderr,
  ).toMatch(/ann's/);
});

it('checks the work when the turn ends, in its worktree, and offers to send a failure back', async () => {
  await say('run one api --worktree checked --check test HOLD work');
  let heard = await say('yes');
  const hears = (pattern: RegExp) =>
    until(async () => pattern.exec(heard) ?? void (heard += await say('presets')), {
      context: () => heard,
    });
  await hears(/Delivered/);
  expect(await say('pending')).toMatch(/Check test .* Waiting for the session/);
  rig.model.release('work');
  await hears(/Check test .* Failed with status 1.*\n> .*\.worktrees\/checked\n> token=•••/);
  const [, code] = await hears(/"test" did not pass[^]*＠src[^]*run the check test[^]*`yes (\w+)`/);
  expect(heard).not.toMatch(/hunter2|attaches|Not done/);
  const { steps } = await ann.api.get<Proposal>(`proposals/${code}`);
  expect(heard).toContain((steps[0]!.action as ActionOf<'send'>).text);

  await say(`no ${code}`);
  const [again] = await hears(/(?<=`)fix \w+(?=`)/);
  expect(await say(again)).toMatch(/"test" did not pass[^]*run the check test/);
  writeFileSync(join(repository, '.worktrees/checked/fixed'), '');
  heard = await say('yes');
  await hears(/Check test .* Passed/);
});

describe('a script', () => {
  let id: string;
  beforeAll(async () => void (id = await run('one', 'api')));

  it('gets the answer alone on stdout, from a prompt on stdin', async () => {
    const long = 'x'.repeat(9000);
    expect(
      await rig.admin.run(['send', id, '--wait', '--yes'], {
        input: `\ufeffFirst.\r\nSAY ${long}\r\n`,
      }),
    ).toMatchObject({ code: 0, stdout: `${long}\n` });
    expect(
      await rig.admin.run(['run', 'one', 'api', '-', '--wait', '--yes'], { input: 'SAY new' }),
    ).toMatchObject({ code: 0, stdout: 'new\n' });
    expect((await rig.admin.run(['send', id], { input: 'yes\n' })).stderr).toMatch(
      /Nothing was done/,
    );
  });

  it('gets an event on each line, and a status for a check that times out', async () => {
    // Only here, since on a busy machine any other check could run out of so short a time.
    await one.ok('config', 'set', 'host.check_timeout_seconds', '2');
    const script = rig.admin.start([
      'send',
      id,
      'TOOL Bash {"command":"touch x"}',
      '--check',
      'slow',
      '--wait',
      '--yes',
      '--json',
    ]);
    script.child.stdin!.end();
    const [, code] = await script.printed(/"event":"request","code":"(\w+)"/);
    await rig.admin.ok('approve', code!);
    expect(await script.exited).toBe(3);
    expect(
      script.output
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
        .filter(({ state }) => state !== 'waiting'),
    ).toMatchObject([
      { event: 'confirmed' },
      { event: 'send', state: 'done' },
      { event: 'request' },
      { event: 'answer', state: 'finished', text: expect.stringMatching(/^Result/) },
      { event: 'check', state: 'failed', message: expect.stringMatching(/stopped after 2 s/) },
    ]);
    await one.ok('config', 'unset', 'host.check_timeout_seconds');
    const pid = Number(readFileSync(join(one.home, 'slow'), 'utf8'));
    await until(async () => (await processes.inspect([pid])).size === 0);
  });

  it('gets a status for a worker that dies', async () => {
    const script = rig.admin.start(['send', id, 'HOLD never', '--wait', '--yes']);
    await script.printed(/Delivered/);
    process.kill(parseInt((await rig.session(id, { status: 'busy' })).worker!), 'SIGKILL');
    expect([await script.exited, script.output]).toEqual([
      2,
      expect.stringMatching(/ended in the middle/),
    ]);
  });
});

it("shows a schedule's times in the person's zone, and gives each run its own worktree", async () => {
  await rig.admin.ok('users', 'set', 'ann', '--time-zone', 'asia/shanghai');
  expect(await say('每个工作日9点，运行 one api --worktree deps SAY checked')).toMatch(
    /每个工作日 09:00（Asia\/Shanghai）.*(周. [\d-]+ 09:00.*){3}/,
  );
  const [, code] = /\[(\w+)\]/.exec(await say('确认'))!;
  expect(await rig.api.get<Schedule[]>('schedules')).toMatchObject([{ code, cron: '0 9 * * 1-5' }]);
  await say(`schedules run ${code}`);
  await say('yes');
  await until(async () =>
    (await rig.api.get<Session[]>('sessions')).some(
      ({ cwd, reply, status }) =>
        /\/deps-\d{8}-\d{6}$/.test(cwd) && reply === 'checked' && status === 'ended',
    ),
  );
  expect(await say(`schedules remove ${code}`)).toMatch(/is removed/);
});

it.each(['desktop', 'phone'] as const)('does it all in the console, on a %s', async (screen) => {
  const browser = await Browser.start(rig.account('browser'));
  const tab = await browser.signedIn(rig.api, SCREENS[screen]);
  await tab.page.goto('/work/presets');
  await tab.fill('Name', screen);
  await tab.fill('Workspace', 'api');
  await tab.fill('First prompt', 'SAY <b>hi</b>');
  await tab.press('Add');
  await tab.press(`Run ${screen}`);
  await tab.fill('When', 'every day at 9');
  await tab.dialog.getByLabel('Check afterwards').selectOption('test');
  expect(await tab.faults()).toEqual([]);
  await tab.press('Review');
  await tab.shows(/Runs every day at 09:00/);
  await tab.press('Confirm');
  await tab.press('OK');

  await tab.find('link', 'Schedules').click();
  await tab.press('Pause');
  await tab.press('Run now');
  await tab.press('Confirm');
  // An agent starts, takes a turn and is checked, and each of those gets a wait of its own.
  for (const outcome of ['At the desk', 'Delivered', 'Failed with status 1', 'token=•••'])
    await tab.shows(outcome);
  await tab.press('OK');
  await tab.press('History');
  await tab.shows('Failed with status 1');
  expect(await tab.faults()).toEqual([]);
  await tab.press('Close');
  await tab.press(/^Remove \w+/);
  await tab.press('Remove');
  await tab.shows('becomes a schedule');

  one.git(repository, 'worktree', 'add', `.worktrees/${screen}`);
  await tab.find('link', 'Worktrees').click();
  await tab.shows('a session is running');
  expect(await tab.faults()).toEqual([]);
  await tab.press(`Remove ${screen}`);
  expect(await tab.confirm()).toContain(`.worktrees/${screen}`);
  await browser.close();
});
