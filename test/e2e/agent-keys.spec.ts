// What an agent's own settings do to its keys and its screen, and what a failure leaves in its prompt.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from '#protocol';
import { addSettings } from '../rig/agents/rig-agent.js';
import {
  Desk,
  installAgent,
  Rig,
  TmuxTap,
  until,
  type AgentName,
  type Box,
  type ClaudeWorker,
} from '../rig/index.js';

const GUARD = 'if grep -q forbidden; then echo Not that word >&2; exit 2; fi';
const EMPTY_PROMPT = /^❯\s*\n─/m;

let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

const send = async (id: string, text: string) => rig.step(await rig.send(id, text));

async function deliver(id: string, text: string) {
  expect(await send(id, text)).toMatchObject({ reason: { key: 'delivered' } });
}

async function expectReply(id: string, reply: string) {
  await deliver(id, `two lines\nSAY ${reply}`);
  await rig.session(id, { status: 'idle', reply });
}

async function interruptATurn(id: string, hold: string) {
  await deliver(id, `two lines\nHOLD ${hold}`);
  await rig.session(id, { status: 'busy' });
  expect(await rig.admin.ok('interrupt', id, '--yes')).toContain('Interrupted');
}

describe('Claude Code', () => {
  let box: Box;
  let tap: TmuxTap;
  let worker: ClaudeWorker;

  beforeAll(async () => {
    box = await rig.addBox('box', { prepare: (each) => (tap = new TmuxTap(each)) });
    addSettings(box, '.claude.json', { editorMode: 'vim' });
    addSettings(box, '.claude/settings.json', {
      hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: GUARD }] }] },
    });
  });
  afterEach(() => worker.close());
  afterAll(() => box.close());

  async function start(options: Parameters<Box['claude']>[0] = {}) {
    worker = await box.claude(options);
    await rig.session(worker.id, { status: 'idle', control: 'tmux' });
    tap.reset();
  }

  async function expectApproved(file: string) {
    await deliver(worker.id, `TOOL Bash {"command":"touch ${file}"}`);
    const request = await rig.request(worker.id);
    expect(request).toMatchObject({ kind: 'permission', detail: `touch ${file}` });
    await rig.admin.ok('approve', request.code);
    await until(() => existsSync(join(worker.cwd, file)));
    await rig.session(worker.id, { status: 'idle' });
  }

  it.each(['2.1.358', '2.1.150'] as const)(
    '%s is interrupted in insert mode, and keeps only what somebody typed',
    async (version) => {
      await start({ version });
      await expectReply(worker.id, 'first');
      await interruptATurn(worker.id, 'vim');
      await worker.shows(EMPTY_PROMPT);

      await deliver(worker.id, 'HOLD draft');
      await worker.is('busy');
      worker.keys('i');
      await worker.shows(/INSERT/);
      await worker.type('my draft');
      await rig.admin.ok('interrupt', worker.id, '--yes');
      expect(worker.screen).toMatch(/^❯\smy draft\s*\n─/m);
    },
  );

  it('submits once what a hook turns away, gives the reason, and leaves the prompt as it was', async () => {
    await start();
    const blocked = { state: 'failed', reason: { values: { output: 'Not that word' } } };
    expect(await send(worker.id, 'a forbidden\nword')).toMatchObject(blocked);
    await worker.shows(EMPTY_PROMPT);
    expect(worker.screen.match(/blocked by hook/g)).toHaveLength(1);

    await worker.type('my draft');
    expect(await send(worker.id, 'forbidden again')).toMatchObject(blocked);
    await worker.shows(/^❯\smy draft\s*\n─/m);
  });

  it('erases its text as soon as a pane that stopped taking keys after the paste takes them again', async () => {
    await start();
    tap.afterNextPaste(['select-pane', '-d', '-t', worker.pane]);
    expect(await send(worker.id, 'never\nsent')).toMatchObject({ reason: { key: 'pane-changed' } });
    await worker.shows(/❯\snever/);
    worker.tmux('select-pane', '-e');
    await worker.shows(EMPTY_PROMPT);
    expect(worker.prompts).toEqual([]);
  });

  it('is steered in a pane that its name fills, and that is too low for a dialog', async () => {
    await start({ flags: `--permission-mode default --name ${'long-name-'.repeat(4)}12345678` });
    worker.tmux('resize-window', '-x', '50', '-y', '8');
    await worker.shows(/^ long-name.* ─\n❯/m);
    await expectApproved('low');
  });

  it('is steered in screen-reader mode', async () => {
    await start({ flags: '--permission-mode default --ax-screen-reader' });
    await deliver(worker.id, `${'a line\n'.repeat(60)}SAY long`);
    await rig.session(worker.id, { status: 'idle', reply: 'long' });
    await expectApproved('read-aloud');
  });

  it('is steered with the keys that its user has bound', async () => {
    const chat = {
      enter: 'chat:newline',
      'ctrl+enter': 'chat:submit',
      escape: null,
      'ctrl+q': 'chat:cancel',
    };
    addSettings(box, '.claude/keybindings.json', {
      bindings: [{ context: 'Chat', bindings: chat }],
    });
    await start({ before: 'NO_COLOR=1' });
    await interruptATurn(worker.id, 'bound');
    await expectReply(worker.id, 'bound');
  });
});

describe('other agents, with another key to submit', () => {
  async function start(name: AgentName, change: (box: Box) => void): Promise<[string, Desk]> {
    const box = await rig.addBox(name, {
      prepare: (each) => installAgent(each, name, rig.model.url),
    });
    change(box);
    await box.ok('hooks', 'install');
    const desk = await Desk.open(box, name);
    await desk.type('SAY ready');
    desk.keys('C-q');
    const { id } = await until(
      async () =>
        (await rig.api.get<Session[]>('sessions', { host: name })).find(
          ({ reply, status }) => reply === 'ready' && status === 'idle',
        ),
      { context: () => desk.screen },
    );
    return [id, desk];
  }

  it("steers Gemini in screen-reader mode, and gives its hook's reason", async () => {
    const [id, desk] = await start('gemini', (box) => {
      addSettings(box, '.gemini/settings.json', {
        ui: { accessibility: { screenReader: true } },
        hooks: { BeforeAgent: [{ hooks: [{ type: 'command', command: GUARD }] }] },
      });
      const keys = [
        { command: '-input.submit', key: 'enter' },
        { command: 'input.submit', key: 'ctrl+q' },
      ];
      box.write('.gemini/keybindings.json', JSON.stringify(keys));
    });
    expect(await send(id, 'forbidden')).toMatchObject({
      state: 'failed',
      reason: { values: { output: expect.stringContaining('Not that word') } },
    });
    await deliver(id, 'TOOL run_shell_command {"command":"touch aloud"}');
    await rig.admin.ok('approve', (await rig.request(id)).code);
    await rig.session(id, { status: 'idle' });
    desk.close();
  }, 90_000);

  it('steers Pi, and reports its menu', async () => {
    const [id, desk] = await start('pi', (box) =>
      addSettings(box, '.pi/agent/keybindings.json', { 'tui.input.submit': 'ctrl+q' }),
    );
    await expectReply(id, 'bound');
    desk.keys('C-l');
    await desk.shows(/Model Name/);
    await rig.step(await rig.send(id, 'held'), 'wait-dialog');
    expect(await rig.request(id)).toMatchObject({ kind: 'unknown' });
    desk.close();
  });
});
