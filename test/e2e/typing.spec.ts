import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Proposal } from '#protocol';
import { Rig, TmuxTap, type Box, type ClaudeVersion, type ClaudeWorker } from '../rig/index.js';

let rig: Rig;
let box: Box;
let tap: TmuxTap;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box', { prepare: (each) => (tap = new TmuxTap(each)) });
});
afterAll(() => rig.close());

describe.each<ClaudeVersion>(['2.1.358', '2.1.150'])('typing into Claude Code %s', (version) => {
  let worker: ClaudeWorker;

  beforeEach(async () => {
    tap.reset();
    worker = await box.claude({ version });
    // 2.1.150 writes the lines of its first turn late and out of order.
    await worker.prompt('hello');
    await rig.session(worker.id, { status: 'idle', control: 'tmux' });
  });
  afterEach(() => worker.close());

  const deliver = async (text: string) => {
    const step = await rig.step(await rig.send(worker.id, text));
    expect(step.reason).toEqual({ key: 'delivered' });
    return step;
  };
  const sent = () => worker.prompts.slice(1);

  it('delivers awkward text as one plain message each, exactly as proposed', async () => {
    box.write('work/api/notes.txt', 'notes');
    const image = box.write(
      'work/api/a.png',
      Buffer.from(
        'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
        'base64',
      ),
    );
    const texts = [
      '!touch pwned',
      '/clear',
      'exit',
      'ends in a backslash\\',
      'a\x1b[201~\x1b[Zb',
      'tab\tand\r\nCRLF\n\n\n!not a command\n  indented',
      '你好，世界 🎉 👨‍👩‍👧\n第二行',
      'look at @notes.txt',
      `see ${image}`,
      '$(touch pwned); `id` #{pane_id} -t ;',
      Array.from({ length: 800 }, (_, line) => `line ${line} ${'w'.repeat(70)}`).join('\n'),
      'x!'.repeat(149) + 'xx!' + 'y'.repeat(5000),
    ];
    const proposed: string[] = [];
    for (const text of texts)
      proposed.push(((await deliver(text)).action as { text: string }).text);
    expect(sent()).toEqual(proposed);
    expect(proposed.slice(0, 3)).toEqual(['[chat] !touch pwned', '[chat] /clear', '[chat] exit']);
    expect(existsSync(join(worker.cwd, 'pwned'))).toBe(false);
  });

  it('repeats only the Enter when the agent drops it', async () => {
    tap.dropNextEnter();
    await deliver('first line\nsecond line');
    expect(sent()).toEqual(['first line\nsecond line']);
    expect(tap.writes.filter((write) => write !== 'enter')).toEqual(['paste']);
  });

  it('sets a draft aside, and leaves it there unsent', async () => {
    await worker.type('rename the');
    await deliver('run the tests');
    await worker.shows(/❯\srename the\s*\n─/);
    expect(sent()).toEqual(['run the tests']);
  });

  it('waits rather than overwrite a draft that is already set aside', async () => {
    await worker.type('first draft');
    worker.keys('C-s');
    await worker.shows(/[Ss]tashed/);
    await worker.type('second draft');
    await rig.step(await rig.send(worker.id, 'later'), 'wait-draft');
    expect(tap.writes).toEqual([]);
  });

  it('delivers many lines to a pane in copy mode, and nothing to its synchronized neighbour', async () => {
    const heard = join(box.home, `heard-${version}`);
    worker.tmux('split-window', '-d', '-l', '2', `read line; touch ${heard}; cat`);
    worker.tmux('set-window-option', 'synchronize-panes', 'on');
    worker.tmux('copy-mode');
    await deliver('one\ntwo');
    expect([sent(), existsSync(heard)]).toEqual([['one\ntwo'], false]);
  });

  it('types nothing while a dialog that opened after the proposal is there', async () => {
    const { id } = await rig.api.call<Proposal>('POST', `sessions/${worker.id}/send`, {
      text: 'after the dialog',
    });
    await worker.prompt('TOOL Bash {"command":"touch approved"}', 'waiting');
    const proposal = await rig.api.call<Proposal>('POST', `proposals/${id}/confirm`);
    await rig.step(proposal, 'wait-dialog');
    expect(tap.writes).toEqual([]);

    await worker.answerAtTheDesk('Escape');
    expect(await rig.step(proposal)).toMatchObject({ state: 'done' });
    expect(existsSync(join(worker.cwd, 'approved'))).toBe(false);
  });

  it('presses nothing more when the pane changes after the paste', async () => {
    tap.afterNextPaste(['send-keys', '-t', worker.pane, '-l', 'typed at the desk']);
    const step = await rig.step(await rig.send(worker.id, 'from afar'));
    expect(step).toMatchObject({ state: 'unknown', reason: { key: 'pane-changed' } });
    expect([tap.writes, sent()]).toEqual([['paste'], []]);
  });

  it('types nothing in shell mode, and goes on when the prompt is back', async () => {
    worker.keys('!');
    await worker.shows(/shell mode/);
    const proposal = await rig.send(worker.id, 'touch pwned');
    await rig.step(proposal, 'wait-no-prompt');
    expect(tap.writes).toEqual([]);
    worker.keys('BSpace');
    expect(await rig.step(proposal)).toMatchObject({ state: 'done' });
    expect(sent()).toEqual(['touch pwned']);
  });

  it('types nothing into the shell behind a suspended agent', async () => {
    process.kill(worker.pid, 'SIGSTOP');
    await worker.shows(/Stopped/);
    await rig.step(await rig.send(worker.id, 'touch pwned'), 'wait-suspended');
    expect(tap.writes).toEqual([]);
    process.kill(worker.pid, 'SIGKILL');
  });
});
