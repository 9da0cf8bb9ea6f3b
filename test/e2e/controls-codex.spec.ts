import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Choices } from '#features/tuning';
import { processes } from '#processes';
import type { Message, Option, Proposal, Session } from '#protocol';
import { tool } from '../rig/agents/rig-agent.js';
import { Desk, installAgent, Rig, until, type Box } from '../rig/index.js';

interface TurnContext {
  model: string;
  approval_policy: string;
  approvals_reviewer: string;
  sandbox_policy: { type: string };
  collaboration_mode?: { mode: string };
}

let rig: Rig;
let box: Box;
let settings: string;
let desk: Desk;
let id: string;

const config = () => readFileSync(join(box.home, '.codex/config.toml'), 'utf8');
const act = (verb: string, ...words: string[]) => rig.admin.ok(verb, id, ...words, '--yes');
const read = () => rig.admin.json<Message[]>('read', id, '--last', '50');
const names = (options: Option[]) => options.map(({ name }) => name);

async function attempt(verb: string, ...words: string[]): Promise<string> {
  const { code, stdout, stderr } = await rig.admin.run([verb, id, ...words, '--yes']);
  return `${code} ${stderr}${stdout}`;
}

/** Gives what Codex itself recorded as in force for its latest turn. */
function lastTurn(): string {
  const folder = join(box.home, '.codex/sessions');
  const name = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((each) =>
    each.includes(id.split(':')[1]!),
  )!;
  const line = readFileSync(join(folder, name), 'utf8')
    .split('\n')
    .findLast((each) => each.includes('"type":"turn_context"'))!;
  const turn = (JSON.parse(line) as { payload: TurnContext }).payload;
  return [
    turn.model,
    turn.collaboration_mode?.mode ?? 'default',
    turn.sandbox_policy.type,
    turn.approval_policy,
    turn.approvals_reviewer,
  ].join(' ');
}

async function promptAtTheDesk(reply: string): Promise<void> {
  await desk.enter(`SAY ${reply}`);
  ({ id } = await until(
    async () =>
      (await rig.api.get<Session[]>('sessions')).find(
        (each) => each.reply === reply && each.status === 'idle' && each.worker,
      ),
    { context: () => desk.screen },
  ));
}

/** The daemon outlives its terminals. It is known by this box's home in its environment. */
async function endDaemon(): Promise<void> {
  for (const { pid } of await processes.matching(/codex\S* app-server/))
    if (processes.launch(pid)?.env.HOME === box.home) process.kill(pid, 'SIGKILL');
}

beforeAll(async () => {
  rig = await Rig.start();
  await rig.addPerson('ann');
  box = await rig.addBox('box', {
    prepare(each) {
      installAgent(each, 'codex', rig.model.url);
      each.write('.agentmesh/config.toml', `host.workspaces.api = "${each.project('api')}"\n`);
      // Codex itself counts in its settings how often it has shown a tip at its start.
      appendFileSync(join(each.home, '.codex/config.toml'), '[tui]\nshow_tooltips = false\n');
      each.write('.codex/skills/greet/SKILL.md', '---\nname: greet\ndescription: Greets.\n---\nHi');
    },
  });
});
afterEach(() => expect(config()).toBe(settings));
afterAll(async () => {
  await endDaemon();
  await rig.close();
});

describe.each([
  ['in its daemon', 'codex', 'native'],
  ['in its terminal', 'codex --no-daemon', 'tmux'],
] as const)('Codex %s', (where, command, control) => {
  beforeAll(async () => {
    desk = await Desk.open(box, 'codex', undefined, command);
    await promptAtTheDesk(where);
    await rig.session(id, { control });
    settings ??= config();
  });
  afterAll(async () => {
    desk.close();
    await endDaemon();
    await rig.session(id, { status: 'ended' });
  });

  it('compacts, and refuses words that would make a message of that', async () => {
    expect(await attempt('send', '/compact the tests')).toMatch(/^1 .*takes no words/s);
    expect(await act('send', '/compact')).toContain('It ran.');
    expect((await read()).at(-1)).toMatchObject({ compaction: true });
  });

  it('runs a skill and a review, and lists nothing that opens a dialog', async () => {
    const listed = names(await rig.admin.json<Option[]>('commands', id));
    expect(listed).toEqual(expect.arrayContaining(['compact', 'review', 'greet']));
    expect(listed).not.toContain('status');
    await act('send', '/greet', '--wait');
    expect(JSON.stringify(rig.model.requests.at(-1))).toContain('<name>greet</name>');
    expect(await act('send', '/review SAY looks fine', '--wait')).toContain('looks fine');
  });

  it("switches its model and its mode, which the terminal's next prompt keeps", async () => {
    const { options, current } = await rig.admin.json<Choices>('model', id);
    expect(current).toBe('scripted');
    const model = options.at(-1)!.name;
    await act('model', model);
    expect(await attempt('mode', 'edits')).toMatch(/^0 .*raises its rights/s);
    expect(await attempt('mode', 'plan')).not.toContain('raise');
    await rig.session(id, { model });
    await promptAtTheDesk(`planned ${where}`);
    expect(lastTurn()).toBe(`${model} plan workspace-write on-request user`);

    await act('mode', 'read-only');
    await promptAtTheDesk(`read ${where}`);
    expect(lastTurn()).toBe(`${model} default read-only on-request user`);
  });
});

describe('a thread in the daemon', () => {
  const steer = async (text: string) => {
    const { id: code } = await rig.api.call<Proposal>('POST', `sessions/${id}/send`, {
      text,
      now: true,
    });
    return rig.api.call<Proposal>('POST', `proposals/${code}/confirm`);
  };
  const waitFor = (file: string) =>
    tool('exec_command', {
      cmd: `until [ -e ${file} ]; do sleep 0.1; done; echo saw $((6*7))`,
      yield_time_ms: 30_000,
    });
  const isCalling = (file: string) =>
    until(async () => (await rig.session(id)).tool?.includes(file));

  beforeAll(async () => {
    desk = await Desk.open(box, 'codex', undefined, 'codex');
    await promptAtTheDesk('to be steered');
    await rig.session(id, { control: 'native' });
    settings ??= config();
  });

  it("gets full access only with the host's consent", async () => {
    expect(await attempt('mode', 'full-access')).toMatch(/^1 .*allow_bypass/s);
    await box.ok('config', 'set', 'host.allow_bypass', 'true');
    await until(async () => (await attempt('mode', 'full-access')).startsWith('0'));
    await promptAtTheDesk('unchecked');
    expect(lastTurn()).toBe('scripted default danger-full-access never user');
  });

  it('is steered during a call, which goes on, and finishes once', async () => {
    const chat = await rig.chat();
    let heard = '';
    const say = async (text: string) => (heard += await chat.from('ann', text));
    const hears = (words: string) =>
      until(async () => (await say('grants')).includes(words), { context: () => heard });
    await say(`send @${id} ${waitFor('go')}`);
    await say('yes');
    await isCalling('go');
    const { turn } = await rig.session(id);
    await say(`send --now @${id} SAY redirected`);
    await say('yes');
    await hears('Queued in the agent');
    writeFileSync(join(box.project('api'), 'go'), '');
    await hears('has finished');
    expect(await rig.session(id, { status: 'idle', reply: 'redirected' })).toMatchObject({ turn });
    expect((await read()).slice(-3).map(({ text }) => text)).toEqual([
      expect.stringContaining('saw 42'),
      'SAY redirected',
      'redirected',
    ]);
    await say('grants');
    expect(heard).toMatch(/Queued in the agent[^]*Delivered/);
    expect(heard.match(/has finished/g)).toHaveLength(1);
  });

  it('is steered during an answer', async () => {
    await rig.step(await rig.send(id, 'DRIP answer So far'));
    await rig.session(id, { status: 'busy' });
    expect(await act('send', '--now', 'SAY instead')).toContain('Delivered');
    await rig.session(id, { status: 'idle', reply: 'instead' });
  });

  it('does not report a message as delivered that an interrupt has dropped', async () => {
    await rig.send(id, waitFor('never'));
    await isCalling('never');
    const proposal = await steer('SAY dropped');
    await rig.step(proposal, 'queued');
    await act('interrupt');
    expect((await rig.step(proposal)).reason?.key).toBe('queued-then-lost');
    expect(JSON.stringify(rig.model.requests)).not.toContain('SAY dropped');
  });

  it('is resumed in the mode that it was switched to', async () => {
    await act('mode', 'workspace-write');
    await act('mode', 'plan');
    desk.close();
    await endDaemon();
    await rig.session(id, { status: 'ended' });
    await act('send', 'SAY resumed', '--wait');
    expect(lastTurn()).toBe('scripted plan workspace-write on-request user');
  });
});

describe('a thread that agentmesh started', () => {
  beforeAll(async () => {
    const { steps } = await rig.admin.json<Proposal>(
      'run',
      'box',
      'api',
      '--model',
      'scripted',
      '--agent',
      'codex',
      '--yes',
    );
    id = steps[0]!.session;
    settings ??= config();
  });

  it('is switched before its first prompt, and resumed so', async () => {
    await act('mode', 'workspace-write');
    await act('mode', 'plan');
    await act('send', 'SAY first', '--wait');
    await act('mode', 'read-only');
    await act('model', 'gpt-5.5');
    await act('exit');
    await rig.session(id, { status: 'ended' });
    await act('send', 'SAY again', '--wait');
    expect(lastTurn()).toBe('gpt-5.5 default read-only on-request user');
  });

  it('refuses what only a dialog gives and a model that it lacks, and takes no steering', async () => {
    expect(await attempt('mode', 'full-access')).toMatch(/^1 .*Choose from/s);
    expect(await attempt('model', 'nonsense')).toMatch(/^1 .*does not offer `?nonsense/s);
    expect(await rig.admin.ok('screen', id)).toContain('› Ask Codex');
    expect((await rig.session(id)).steerable).toBeFalsy();
  });
});
