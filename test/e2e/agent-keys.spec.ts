// What an agent's own settings do to its keys and its screen, and what a failure leaves in its prompt.
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from '#protocol';
import { addSettings } from '../rig/agents/rig-agent.js';
import {
  AGENTS,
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

  it('keeps a draft that somebody had set aside, when a text longer than the prompt is turned away', async () => {
    await start();
    await worker.type('my draft');
    worker.keys('C-s');
    await worker.shows(/[Ss]tashed/);
    const text = Array.from({ length: 45 }, (_, at) => `forbidden 词 ${at}`).join('\n');
    expect(await send(worker.id, text)).toMatchObject({ reason: { key: 'blocked-by-hook' } });
    await worker.shows(/^❯\smy draft\s*\n─/m);
  });

  it('interrupts one turn, and not the one that was queued at the desk', async () => {
    await start();
    await worker.prompt('HOLD first', 'busy');
    await rig.session(worker.id, { status: 'busy', task: 'HOLD first' });
    await worker.enter('HOLD queued');
    await worker.shows(/edit queued/);
    expect(await rig.admin.ok('interrupt', worker.id, '--yes')).toContain('Interrupted');
    rig.model.release('queued');
    await rig.session(worker.id, { status: 'idle', reply: 'Released queued' });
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

  it('is sent to with the usual key when it has rejected the bindings', async () => {
    const bindings = [{ context: 'Chat', bindings: { enter: null, 'ctrl+q': 'chat:submit' } }];
    box.write('.claude/keybindings.json', `\ufeff${JSON.stringify({ bindings })}`);
    await start({ version: '2.1.150' });
    await expectReply(worker.id, 'usual');
  });

  it('is steered with the keys that its user has bound', async () => {
    const chat = {
      enter: 'chat:newline',
      'ctrl+enter': 'chat:submit',
      escape: null,
      'ctrl+q': 'chat:cancel',
    };
    const bindings = [{ context: 'Chat', bindings: chat }];
    box.write('.claude/keybindings.json', JSON.stringify({ bindings }));
    await start({ before: 'NO_COLOR=1' });
    await interruptATurn(worker.id, 'bound');
    await expectReply(worker.id, 'bound');

    await deliver(worker.id, 'TOOL Bash {"command":"touch never"}');
    await rig.request(worker.id);
    expect(await rig.admin.ok('interrupt', worker.id, '--yes')).toContain('Interrupted');
  });
});

describe('other agents, with another key to submit', () => {
  let box: Box;
  let tap: TmuxTap;
  afterEach(() => box.close());

  async function start(name: AgentName, change: () => void): Promise<[string, Desk]> {
    box = await rig.addBox(name, {
      prepare(each) {
        installAgent(each, name, rig.model.url);
        tap = new TmuxTap(each);
      },
    });
    change();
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

  async function expectFailedSendErased(id: string, desk: Desk) {
    tap.afterNextPaste(['select-pane', '-d']);
    expect(await send(id, 'never\nsent')).toMatchObject({ reason: { key: 'pane-changed' } });
    await desk.shows(/never/);
    box.tmux(['select-pane', '-e']);
    await until(() => !desk.screen.includes('never'), { context: () => desk.screen });
    await expectReply(id, 'clean');
  }

  it('steers Codex in Vim mode, and interrupts it at a dialog', async () => {
    const [id, desk] = await start('codex', () =>
      appendFileSync(
        join(box.home, '.codex/config.toml'),
        '[tui]\nvim_mode_default = true\nkeymap.composer.submit = "ctrl-q"\nkeymap.chat.interrupt_turn = "f12"\n',
      ),
    );
    await expectFailedSendErased(id, desk);
    await deliver(id, AGENTS.codex.shell('touch asked'));
    await rig.request(id);
    expect(await rig.admin.ok('interrupt', id, '--yes')).toContain('Interrupted');
  });

  it("steers Gemini in screen-reader mode, and gives its hook's reason", async () => {
    const [id, desk] = await start('gemini', () => {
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
    await expectFailedSendErased(id, desk);
  });

  it('steers Pi, and reports its menu', async () => {
    const [id, desk] = await start('pi', () =>
      addSettings(box, '.pi/agent/keybindings.json', { 'tui.input.submit': 'ctrl+q' }),
    );
    await expectFailedSendErased(id, desk);
    desk.keys('C-l');
    await desk.shows(/Model Name/);
    await rig.step(await rig.send(id, 'held'), 'wait-dialog');
    expect(await rig.request(id)).toMatchObject({ kind: 'unknown' });
  });
});
