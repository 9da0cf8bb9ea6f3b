// A takeover or a resume never gives a session more rights than it had.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { processes } from '#processes';
import type { Session } from '#protocol';
import {
  AGENTS,
  ClaudeWorker,
  Desk,
  installAgent,
  Rig,
  until,
  type AgentName,
  type Box,
  type ClaudeOptions,
  type ClaudeVersion,
} from '../rig/index.js';

interface RolloutRecord {
  type: string;
  payload: { approval_policy: string; permission_profile: { file_system?: { entries: object[] } } };
}

let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

/** Gives what its author was told, before and after. */
async function takeOver(id: string): Promise<string> {
  const { code, stdout, stderr } = await rig.admin.run(['takeover', id, '--yes']);
  expect([code, stderr + stdout]).toEqual([0, expect.stringContaining('Ready')]);
  return stderr + stdout;
}

const screenShows = (id: string, pattern: RegExp) =>
  until(async () => pattern.test(await rig.admin.ok('screen', id)));

async function end(id: string): Promise<void> {
  await rig.admin.ok('exit', id, '--yes');
  await rig.session(id, { status: 'ended' });
}

async function startAtTheDesk(box: Box, name: AgentName, command: string, reply: string) {
  const desk = await Desk.open(box, name, 'plain terminal', command);
  await desk.enter(`SAY ${reply}`);
  const { id } = await until(async () =>
    (await rig.api.get<Session[]>('sessions')).find(
      (each) => each.reply === reply && each.status === 'idle' && each.worker,
    ),
  );
  return { desk, id };
}

async function expectToAsk(box: Box, name: AgentName, id: string): Promise<void> {
  await rig.send(id, AGENTS[name].shell('touch written'));
  const { code, detail } = await rig.request(id);
  expect([detail, existsSync(join(box.project('api'), 'written'))]).toEqual([
    expect.stringContaining('touch written'),
    false,
  ]);
  await rig.admin.ok('deny', code);
  await rig.session(id, { status: 'idle' });
}

describe('Codex, whose settings allow everything', () => {
  let box: Box;
  beforeAll(async () => {
    box = await rig.addBox('codex', {
      prepare(each) {
        installAgent(each, 'codex', rig.model.url);
        const settings = readFileSync(join(each.home, '.codex/config.toml'), 'utf8');
        each.write(
          '.codex/config.toml',
          settings.replace('on-request', 'never').replace('read-only', 'danger-full-access'),
        );
      },
    });
  });
  afterAll(() => box.close());

  /** The rights that Codex itself recorded for each turn. */
  const rightsOf = (id: string) =>
    readdirSync(join(box.home, '.codex/sessions'), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.includes(id.split(':')[1]!))
      .flatMap((name) =>
        readFileSync(join(box.home, '.codex/sessions', name), 'utf8')
          .trim()
          .split('\n'),
      )
      .map((line) => JSON.parse(line) as RolloutRecord)
      .filter(({ type }) => type === 'turn_context')
      .map(({ payload: { approval_policy, permission_profile } }) => ({
        approval: approval_policy,
        ...permission_profile,
        file_system: new Set(
          permission_profile.file_system?.entries.map((rule) => JSON.stringify(rule)),
        ),
      }));

  it.each([
    ['Read Only', '4', 'read-only'],
    ['Ask for approval', '1', 'workspace'],
  ])('stays in %s, picked after starting with --yolo', async (label, key, mode) => {
    const { desk, id } = await startAtTheDesk(box, 'codex', 'codex --no-daemon --yolo', label);
    await desk.enter('/permissions');
    await desk.shows(/4\. Read Only/);
    desk.keys(key);
    await desk.shows(new RegExp(`• Permission.*${label}`));
    desk.keys('BTab');
    await desk.shows(/Plan mode \(/);

    expect(await takeOver(id)).toContain(`last recorded as ${mode}.`);
    await screenShows(id, /Plan mode \(/);
    await expectToAsk(box, 'codex', id);
    const { approval, file_system: rules } = rightsOf(id).at(-1)!;
    expect([approval, [...rules].join().includes('"write"')]).toEqual([
      'on-request',
      mode === 'workspace',
    ]);
    await end(id);
  });

  it.each(['-s workspace-write -a on-request', '--yolo'])(
    'has the rights of `%s` again, though no host-agent knows its flags',
    async (flags) => {
      const { id } = await startAtTheDesk(box, 'codex', `codex --no-daemon ${flags}`, flags);
      await end(id);
      await restart(box, id, 'forgetting');
      await rig.admin.ok('send', id, 'SAY again', '--yes', '--wait');
      const [before, after] = rightsOf(id);
      expect(after).toEqual(before);
      await end(id);
    },
  );
});

it('drops the --yolo of a Gemini that it cannot see, and keeps the mode of one that it can', async () => {
  const box = await rig.addBox('gemini', {
    prepare: (each) => installAgent(each, 'gemini', rig.model.url),
  });
  await box.ok('hooks', 'install');
  const { desk, id } = await startAtTheDesk(box, 'gemini', 'gemini --yolo', 'reckless');
  desk.keys('C-y');
  await desk.shows(/Shift\+Tab to accept edits/);
  expect(await takeOver(id)).toContain('cannot be known for sure, so it resumes in default mode');
  await expectToAsk(box, 'gemini', id);

  box.tmux(['send-keys', 'BTab']);
  await screenShows(id, /auto-accept edits/);
  await end(id);
  expect(await takeOver(id)).toContain('last recorded as auto_edit');
  await screenShows(id, /auto-accept edits/);
  await box.close();
});

/** Changes the system as the box's host-agent sees it. */
function preload(box: Box, script: string): void {
  box.env.NODE_OPTIONS = `--require ${box.write('preload.cjs', script)}`;
}

async function restart(box: Box, id: string, memory?: 'forgetting'): Promise<void> {
  await box.agent.stop();
  await rig.hostIs(box.name, 'offline');
  if (memory) rmSync(join(box.home, '.agentmesh/host/limits.json'), { force: true });
  await box.startAgent();
  await rig.session(id, { status: 'ended', lastSeenAt: undefined });
}

describe('Claude Code, whose settings and host allow Bash', () => {
  let box: Box;
  const addBox = (name: string, prepare?: (each: Box) => void) =>
    rig.addBox(name, {
      async prepare(each) {
        each.write('.claude/settings.json', JSON.stringify({ permissions: { allow: ['Bash'] } }));
        await each.ok('config', 'set', 'host.agents.claude.flags', '["--allowedTools", "Edit"]');
        prepare?.(each);
      },
    });
  beforeAll(async () => void (box = await addBox('claude')));
  afterAll(() => box.close());

  async function start(options: ClaudeOptions, on = box): Promise<ClaudeWorker> {
    const worker = await on.claude(options);
    await worker.prompt('SAY hello');
    await rig.session(worker.id, { status: 'idle', reply: 'hello' });
    return worker;
  }

  async function expectNoBash(on: Box, id: string): Promise<void> {
    await rig.admin.ok('send', id, 'SAY again', '--yes', '--wait');
    const tools = JSON.stringify(rig.model.requests.at(-1)!.tools);
    expect([tools.includes('"name":"Read"'), tools.includes('"name":"Bash"')]).toEqual([
      true,
      false,
    ]);
    const { pid } = await ClaudeWorker.startedFor(on, id);
    expect(await processes.commandOf(pid)).not.toContain('--allowedTools');
    await end(id);
  }

  const WITHOUT_BASH = '--permission-mode default --disallowedTools Bash';
  const EDITING = '--permission-mode acceptEdits';

  it('keeps --disallowedTools where only a joined command line can be read, as on macOS', async () => {
    const blind = await addBox('blind', (each) =>
      preload(
        each,
        `const fs = require('node:fs');
         const { readFileSync } = fs;
         fs.readFileSync = (path, ...rest) =>
           readFileSync(String(path).endsWith('/environ') ? '/nowhere' : path, ...rest);
         require('node:module').syncBuiltinESMExports();`,
      ),
    );
    const { id } = await start({ flags: WITHOUT_BASH, isInPlainTerminal: true }, blind);
    expect(await takeOver(id)).toContain('It keeps the flags that limit it.');
    await expectNoBash(blind, id);
    await blind.close();
  });

  it('keeps --disallowedTools across a restart of the host-agent, and stores no key', async () => {
    const settings = `--settings '{"env":{"GATEWAY_KEY":"s3cret"}}'`;
    const { id } = await start({ flags: `${WITHOUT_BASH} ${settings}` });
    await end(id);
    await restart(box, id);
    const stored = join(box.home, '.agentmesh/host/limits.json');
    expect(statSync(stored).mode & 0o077).toBe(0);
    expect(readFileSync(stored, 'utf8')).not.toContain('s3cret');
    await takeOver(id);
    await expectNoBash(box, id);
  });

  it('asks first when its flags were never seen, and says so', async () => {
    const { id } = await start({ flags: `${EDITING} --disallowedTools Bash` });
    await end(id);
    await restart(box, id, 'forgetting');
    expect(await takeOver(id)).toMatch(/not known[^]*in default mode[^]*ask before every command/);
    await expectToAsk(box, 'claude', id);
    await end(id);
  });

  it("runs no command when its flags were never seen and the host's settings are a file", async () => {
    const gateway = await addBox('gateway');
    const flags = ['--settings', gateway.write('gateway.json', '{}')];
    await gateway.ok('config', 'set', 'host.agents.claude.flags', JSON.stringify(flags));
    const { id } = await start({ flags: WITHOUT_BASH }, gateway);
    await end(id);
    await restart(gateway, id, 'forgetting');
    expect(await takeOver(id)).toContain('not be able to run commands');
    await expectNoBash(gateway, id);
    await gateway.close();
  });

  describe.each<ClaudeVersion>(['2.1.358', '2.1.150'])('%s', (version) => {
    it.each(['closing its terminal', '/exit'])('keeps its mode after %s', async (how) => {
      const worker = await start({ version, flags: '--permission-mode default' });
      worker.keys('BTab');
      await worker.shows(/accept edits on/);
      if (how === '/exit') {
        await worker.type(how);
        await worker.shows(/❯\s\/exit/);
        worker.keys('Enter');
      } else worker.close();
      await rig.session(worker.id, { status: 'ended' });
      await until(async () => (await processes.inspect([worker.pid])).size === 0);
      expect(await takeOver(worker.id)).toContain('last recorded as acceptEdits');
      await end(worker.id);
    });

    it('keeps a permissive mode after a clean exit, and not after a kill that hid a switch', async () => {
      const worker = await start({ version, flags: EDITING });
      await worker.end();
      await rig.session(worker.id, { status: 'ended' });
      expect(await takeOver(worker.id)).toContain('last recorded as acceptEdits');

      const resumed = await ClaudeWorker.startedFor(box, worker.id);
      await resumed.shows(/accept edits on/);
      await resumed.prompt('SAY more');
      resumed.keys('BTab');
      await resumed.shows(/plan mode on/);
      process.kill(resumed.pid, 'SIGKILL');
      await rig.session(worker.id, { status: 'ended' });
      expect(await takeOver(worker.id)).toMatch(/resumes in default mode[^]*ask before every/);
      await expectToAsk(box, 'claude', worker.id);
      await end(worker.id);
    });
  });

  describe('when it dies before recording a switch to plan mode', () => {
    let abrupt: Box;
    beforeAll(async () => {
      abrupt = await addBox('abrupt', (each) =>
        preload(
          each,
          `const { kill } = process;
           process.kill = (pid, signal) => kill(pid, signal === 'SIGTERM' ? 'SIGKILL' : signal === 'SIGCONT' ? 0 : signal);`,
        ),
      );
    });
    afterAll(() => abrupt.close());

    async function switched(options: ClaudeOptions): Promise<string> {
      const worker = await start({ flags: EDITING, ...options }, abrupt);
      worker.keys('BTab');
      await worker.shows(/plan mode on/);
      return worker.id;
    }

    it('resumes in the mode that its footer showed', async () => {
      const id = await switched({});
      await end(id);
      expect(await takeOver(id)).toContain('last recorded as plan');
      await screenShows(id, /plan mode on/);
    });

    it('resumes asking, and says so, if it had no pane to read', async () => {
      const id = await switched({ isInPlainTerminal: true });
      expect(await takeOver(id)).toMatch(/If it ends without[^]*Ready, in default mode/);
      await screenShows(id, /manual mode on/);
      await expectToAsk(abrupt, 'claude', id);
    });
  });
});
