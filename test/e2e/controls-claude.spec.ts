// A session's own commands, its model and its mode, each for that session alone.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Option, Proposal } from '#protocol';
import { Rig, until, type Box, type ClaudeWorker } from '../rig/index.js';

const SETTINGS = '{"skipDangerousModePermissionPrompt":true}';

let rig: Rig;
let box: Box;

beforeAll(async () => {
  rig = await Rig.start();
  await rig.addPerson('ann');
  box = await rig.addBox('box');
  box.write('.claude/settings.json', SETTINGS);
  box.write('.claude/commands/deploy.md', '---\ndescription: Ship it\n---\nSAY shipped $ARGUMENTS');
  box.write('.claude/commands/ops/roll.md', 'SAY rolled');
});
afterAll(() => rig.close());

describe.each(['2.1.358', '2.1.150'] as const)('Claude Code %s', (version) => {
  let worker: ClaudeWorker;
  const run = (verb: string, ...words: string[]) =>
    rig.admin.run([verb, worker.id, ...words, '--yes']);
  const ok = (verb: string, ...words: string[]) => rig.admin.ok(verb, worker.id, ...words, '--yes');
  const propose = (route: string, body: object) =>
    rig.api.call<Proposal>('POST', `sessions/${worker.id}/${route}`, body);
  const confirm = ({ id }: Proposal) => rig.api.call<Proposal>('POST', `proposals/${id}/confirm`);
  const mode = async () => (await rig.admin.json<{ current: string }>('mode', worker.id)).current;

  async function start(flags?: string) {
    worker = await box.claude({ version, flags });
    await worker.prompt('SAY ready');
    await rig.session(worker.id, { status: 'idle', control: 'tmux', reply: 'ready' });
  }
  beforeAll(() => start());
  afterAll(() => worker.close());
  afterEach(() =>
    expect(readFileSync(join(box.claudeFolder, 'settings.json'), 'utf8')).toBe(SETTINGS),
  );

  it('lists its commands, but none that would write settings', async () => {
    const names = (await rig.admin.json<Option[]>('commands', worker.id)).map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(['compact', 'clear', 'deploy', 'ops:roll']));
    for (const name of ['model', 'effort', 'config', 'usage']) expect(names).not.toContain(name);
  });

  it('runs a command by its exact name, and keeps a draft', async () => {
    await worker.type('my draft');
    expect(await ok('send', '/deploy to staging', '--wait')).toContain('shipped to staging');
    await worker.shows(/❯\smy draft/);
    worker.keys('C-u');
    expect(await ok('send', '/ops:roll', '--wait')).toContain('rolled');
  });

  it('types any other text that starts with a slash as words', async () => {
    const before = worker.prompts.length;
    for (const words of [['/dep'], ['/effort low'], ['/deploy', '--text']])
      await ok('send', ...words);
    await until(() => worker.prompts.length === before + 3);
    expect(worker.prompts.slice(before)).toEqual([
      '[chat] /dep',
      '[chat] /effort low',
      '[chat] /deploy',
    ]);
  });

  it('runs nothing for a command that has gone since it was proposed', async () => {
    box.write('.claude/commands/dep.md', 'SAY short-lived');
    const proposal = await propose('send', { text: '/dep' });
    expect(proposal.steps[0]!.action).toMatchObject({ kind: 'command', name: 'dep' });
    rmSync(join(box.claudeFolder, 'commands/dep.md'));
    const step = await rig.step(await confirm(proposal));
    expect(step).toMatchObject({ state: 'failed', reason: { key: 'command-not-offered' } });
  });

  it('compacts on one command and its yes, even while talking', async () => {
    const chat = await rig.chat();
    let heard = '';
    const say = async (text: string) => (heard += await chat.from('ann', text));
    await say(`talk ${worker.id}`);
    await say('yes');
    expect(await say('/compact')).toMatch(/Run this command[^]*\/compact/);
    await say('yes');
    await until(async () => /It ran[^]*Compacted/.test(await say('help')), {
      context: () => heard,
    });
    expect(heard).not.toMatch(/has finished/);
    expect(readFileSync(worker.transcriptPath!, 'utf8')).toContain('"trigger":"manual"');
    await say('done');
    await chat.bridge.stop();
  });

  it("brings back a command's answer", async () => {
    expect((await run('send', '/context')).stderr).toMatch(/Free space: /);
  });

  it('switches the model for this session only', async () => {
    for (const [words, family] of [
      [['model', 'Haiku'], 'haiku'],
      [['send', '/model sonnet'], 'sonnet'],
    ] as const) {
      expect(await ok(words[0], words[1])).toContain('Switched');
      await ok('send', `SAY from ${family}`, '--wait');
      expect(rig.model.requests.at(-1)).toMatchObject({ model: expect.stringContaining(family) });
    }
    expect((await run('model', 'gpt')).stderr).toMatch(/no `gpt`.*haiku/);
  });

  it('switches the mode, and says when that raises it', async () => {
    for (const [word, name, notes] of [
      ['plan', 'plan', []],
      ['edits', 'acceptEdits', [{ key: 'mode-raises' }]],
      ['manual', 'default', []],
    ] as const) {
      const proposal = await propose('mode', { name: word });
      expect(proposal.steps[0]!.notes).toEqual(notes);
      expect(await rig.step(await confirm(proposal))).toMatchObject({ state: 'done' });
      expect(await mode()).toBe(name);
    }
  });

  it('does not raise a mode that was lowered after the proposal', async () => {
    const proposal = await propose('mode', { name: 'default' });
    await ok('mode', 'plan');
    expect(await rig.step(await confirm(proposal))).toMatchObject({
      reason: { key: 'mode-changed' },
    });
    expect(await mode()).toBe('plan');
    await ok('mode', 'default');
  });

  it('presses nothing during a turn or under a dialog', async () => {
    const file = join(worker.cwd, `written-${version}`);
    await worker.prompt(
      `TOOL Write ${JSON.stringify({ file_path: file, content: 'x' })}`,
      'waiting',
    );
    const request = await rig.request(worker.id);
    const held = await confirm(await propose('mode', { name: 'plan' }));
    await rig.step(held, 'wait-dialog');
    await rig.admin.ok('deny', request.code);
    expect(await rig.step(held)).toMatchObject({ state: 'done' });
    expect(() => readFileSync(file)).toThrow(/ENOENT/);
  });

  it("bypasses only with the host's consent, and if the worker was started to allow it", async () => {
    expect((await run('mode', 'bypass')).stderr).toContain('host.allow_bypass');
    await box.ok('config', 'set', 'host.allow_bypass', 'true');
    expect((await run('mode', 'bypass')).stderr).toMatch(/without asking[^]*does not offer/);
    expect(await mode()).toBe('plan');
    const proposal = await propose('mode', { name: 'bypass' });
    await box.ok('config', 'set', 'host.allow_bypass', 'false');
    expect(await rig.step(await confirm(proposal))).toMatchObject({
      reason: { key: 'bypass-forbidden' },
    });
  });

  it('clears, which begins another session', async () => {
    expect(await ok('send', '/clear')).toContain('It ran');
    expect(worker.registry!.sessionId).not.toBe(worker.localId);
  });
});
