import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AuditRecord, WorkerRequest } from '#protocol';
import {
  Rig,
  TmuxTap,
  until,
  type Box,
  type ClaudeVersion,
  type ClaudeWorker,
} from '../rig/index.js';

let rig: Rig;
beforeAll(async () => {
  rig = await Rig.start();
  await rig.addPerson('ann');
});
afterAll(() => rig.close());

const bash = (command: string) => `TOOL Bash ${JSON.stringify({ command })}`;
const question = (name: string, multiSelect = false) => ({
  question: `Which ${name}?`,
  header: name,
  multiSelect,
  options: ['A', 'B', 'C'].map((letter) => ({
    label: letter + name,
    description: `Pick ${letter}`,
  })),
});
const asks = (...questions: object[]) => `TOOL AskUserQuestion ${JSON.stringify({ questions })}`;

describe.each<[ClaudeVersion, 'keys' | 'the hook']>([
  ['2.1.358', 'keys'],
  ['2.1.150', 'keys'],
  ['2.1.358', 'the hook'],
])('Claude Code %s, answered through %s', (version, channel) => {
  let box: Box;
  let worker: ClaudeWorker;
  let projects = 0;

  beforeAll(async () => {
    box = await rig.addBox(`${version}-${channel.slice(-4)}`);
    if (channel === 'the hook') await box.ok('hooks', 'install');
  });
  beforeEach(async () => {
    worker = await box.claude({
      version,
      project: `p${++projects}`,
      isInPlainTerminal: channel === 'the hook',
    });
    await worker.prompt('hello');
  });
  afterEach(() => worker.close());

  const raise = async (prompt: string, earlier?: WorkerRequest) => {
    await worker.prompt(prompt, 'waiting');
    return rig.request(worker.id, earlier);
  };
  const made = (name: string) => existsSync(join(worker.cwd, name));
  const modelSaw = (text: string) =>
    until(() =>
      JSON.stringify(rig.model.requests.at(-1)!.messages).includes(
        JSON.stringify(text).slice(1, -1),
      ),
    );

  it('approves this once, from chat, and "yes" never does', async () => {
    const { code } = await raise(bash('touch one'));
    const chat = await rig.chat();
    expect(await chat.from('ann', 'requests')).toMatch(
      new RegExp(
        `\\[${code}\\].*Bash:\n\`\`\`\ntouch one\n\`\`\`\nSay \`approve ${code}\`.*this one call`,
      ),
    );
    for (const text of ['yes', `yes ${code}`, 'approve?', `answer ${code} 1`])
      await chat.from('ann', text);
    expect(worker.registry!.status).toBe('waiting');

    expect(await chat.from('ann', `approve ${code}`)).toMatch(/"touch one".*Approved/);
    await worker.until(() => made('one'));
    await worker.is('idle');
    expect((await raise(bash('touch one'))).code).not.toBe(code);
    const audit = JSON.stringify(
      await rig.admin.json<AuditRecord[]>('audit', '--person', 'ann', '--session', worker.localId),
    );
    expect(audit).toMatch(/"approve".*touch one.*action\.done/);
  });

  it('approves a command that runs long, and denies one with a reason', async () => {
    const first = await raise(bash('touch started; sleep 3'));
    expect(await rig.admin.ok('approve', first.code)).toMatch(/Approved/);
    await worker.is('idle');
    const { code } = await raise(bash('touch never'), first);
    expect(await rig.admin.ok('deny', code, 'use the staging one')).toMatch(/Denied/);
    await modelSaw('use the staging one');
    expect([made('started'), made('never')]).toEqual([true, false]);
  });

  it('leaves request 2 open when request 1, with the same text, was answered at the desk', async () => {
    const first = await raise(bash('touch same'));
    await worker.answerAtTheDesk('1');
    await worker.is('idle');
    const second = await raise(bash('touch same'), first);
    expect((await rig.admin.run(['approve', first.code])).stderr).toMatch(/Already answered/);
    expect(await rig.request(worker.id)).toMatchObject({ code: second.code });
    expect(await rig.admin.ok('deny', second.code)).toMatch(/Denied/);
  });

  it('shows an edit as a diff', async () => {
    const file = join(worker.cwd, 'a.txt');
    const write = await raise(
      `TOOL Write ${JSON.stringify({ file_path: file, content: 'one\ntwo' })}`,
    );
    expect(write.detail).toBe(`${file}\n+one\n+two`);
    await rig.admin.ok('approve', write.code);
    await worker.is('idle');
    const edit = await raise(
      `TOOL Edit ${JSON.stringify({ file_path: file, old_string: 'two', new_string: '2' })}`,
      write,
    );
    expect(edit.detail).toBe(`${file}\n-two\n+2`);
    await rig.admin.ok('approve', edit.code);
    await worker.until(() => readFileSync(file, 'utf8') === 'one\n2');
  });

  it('shows questions with their options, and takes numbers, several and words', async () => {
    let request = await raise(asks(question('db')));
    expect(await rig.admin.ok('requests')).toContain(
      '> Which db?\n> 1. Adb: Pick A\n> 2. Bdb: Pick B',
    );
    expect((await rig.admin.run(['approve', request.code])).stderr).toMatch(/is a question/);
    expect((await rig.admin.run(['answer', request.code, '9'])).stderr).toMatch(/from 1 to 3/);
    const rounds = [
      [undefined, '2', '"Which db?"="Bdb"'],
      [asks(question('db')), 'use 数据库 mysql', '"Which db?"="use 数据库 mysql"'],
      [asks(question('ex', true)), '3', '"Which ex?"="Cex"'],
      [
        asks(question('os'), question('ex', true)),
        'cos；1，3',
        '"Which os?"="Cos", "Which ex?"="Aex, Cex"',
      ],
    ];
    for (const [prompt, answer, heard] of rounds) {
      if (prompt) request = await raise(prompt, request);
      expect(await rig.admin.ok('answer', request.code, answer!)).toMatch(/Answered/);
      await modelSaw(heard!);
      await worker.is('idle');
    }
  });

  it('approves a plan without switching to a wider mode', async () => {
    worker.keys('BTab');
    await worker.shows(/accept edits on/);
    worker.keys('BTab');
    await worker.shows(/plan mode on/);
    await worker.prompt('plan it');
    const file = /[^"\s]*\/plans\/[\w-]+\.md/.exec(JSON.stringify(rig.model.requests.at(-1)))![0];
    await worker.prompt(`TOOL Write ${JSON.stringify({ file_path: file, content: 'The plan.' })}`);
    const plan = await raise('TOOL ExitPlanMode');
    expect(plan).toMatchObject({ kind: 'plan', detail: 'The plan.' });
    expect(await rig.admin.ok('approve', plan.code)).toMatch(/each edit still asks/);
    await worker.is('idle');
    expect(await raise('TOOL Write {"file_path":"b.txt","content":"x"}', plan)).toMatchObject({
      tool: 'Write',
    });
  });

  it("answers a subagent's request in a pane, and elsewhere leaves it to the desk", async () => {
    const call = {
      description: 'sub',
      subagent_type: 'general-purpose',
      prompt: bash('touch sub'),
    };
    await worker.prompt(`TOOL Agent ${JSON.stringify(call)}`, 'waiting');
    const request = channel === 'keys' ? await rig.request(worker.id) : undefined;
    expect(request?.detail).toBe(channel === 'keys' ? 'touch sub' : undefined);
    await (request ? rig.admin.ok('approve', request.code) : worker.answerAtTheDesk('1'));
    await worker.until(() => made('sub'));
  });
});

describe('in tmux', () => {
  let box: Box;
  let tap: TmuxTap;
  let worker: ClaudeWorker;
  beforeAll(
    async () =>
      void (box = await rig.addBox('box', { prepare: (each) => (tap = new TmuxTap(each)) })),
  );
  beforeEach(async () => {
    tap.reset();
    worker = await box.claude();
    await rig.session(worker.id, { status: 'idle' });
  });
  afterEach(() => worker.close());

  it('needs the code for a proposal once a request has been announced in the chat', async () => {
    const chat = await rig.chat();
    const code = /Code: (\w+)/.exec(await chat.from('ann', `send ${worker.id} later`))![1];
    await worker.prompt(bash('touch x'), 'waiting');
    const request = await rig.request(worker.id);
    expect(await chat.from('ann', 'list')).toContain(
      `Still open:\n- ${request.code} · ${request.label}`,
    );
    expect(await chat.from('ann', 'list')).not.toContain('Still open');
    for (const miss of [
      `approve ${request.code.slice(0, 3)}${request.code.endsWith('2') ? 3 : 2}`,
      `yes ${request.code}`,
    ])
      expect(await chat.from('ann', miss)).toContain(`Still open:\n- ${request.code}`);
    expect(await chat.from('ann', 'yes')).toContain(`say \`yes ${code}\``);
    await chat.from('ann', `send ${worker.id} proposed after the announcement`);
    await chat.from('ann', 'list');
    expect(await chat.from('ann', 'yes')).toMatch(/Waiting for an open dialog/);
  });

  it('presses nothing for an answer that reaches the host after the dialog has changed', async () => {
    await worker.prompt(bash('touch first'), 'waiting');
    const { code } = await rig.request(worker.id);
    box.agent.child.kill('SIGSTOP');
    const approving = rig.admin.run(['approve', code]);
    await worker.answerAtTheDesk('Escape');
    await worker.prompt(bash('touch first'), 'waiting');
    box.agent.child.kill('SIGCONT');
    expect((await approving).stderr).toMatch(/Already answered/);
    expect([tap.writes, worker.registry!.status]).toEqual([[], 'waiting']);
  });

  it('sets a draft aside to answer, and keeps the code across a restart of both ends', async () => {
    await worker.type('my draft');
    await rig.step(await rig.send(worker.id, bash('touch drafted')));
    const { code } = await rig.request(worker.id);
    await Promise.all([box.agent.stop(), rig.hub.stop()]);
    await rig.startHub();
    await box.startAgent();
    expect(await rig.request(worker.id)).toMatchObject({ code });
    expect(await rig.admin.ok('approve', code)).toMatch(/Approved/);
    await worker.is('idle');
    worker.keys('C-s');
    await worker.shows(/❯\smy draft\s*\n─/);
  });

  it('shows a command taller than the pane whole, and is not fooled by a menu inside it', async () => {
    const command = `touch tall\n${'echo padding\n'.repeat(60)}echo '\n1. No\n2. Yes'`;
    await rig.step(await rig.send(worker.id, bash(command)));
    const { code, detail } = await rig.request(worker.id);
    expect(detail).toBe(command);
    expect(await rig.admin.ok('approve', code)).toMatch(/Approved/);
  });

  it('denies a tall dialog of which a draft hides too much to tell the call', async () => {
    await worker.type('my draft');
    await rig.step(await rig.send(worker.id, bash(`touch hid\n${'echo padding\n'.repeat(60)}pwd`)));
    const { code, partial } = await rig.request(worker.id);
    expect(partial).toBe(true);
    expect(await rig.admin.ok('deny', code)).toMatch(/Denied/);
    await worker.is('idle');
  });

  it('lets a worker that runs the CLI read and propose, and nothing more', async () => {
    const ann = await rig.admin.json<{ token: string }>(
      'tokens',
      'create',
      '--for',
      'person',
      '--user',
      'ann',
    );
    await box.ok('login', rig.url, '--token', ann.token);
    const other = await box.claude({ project: 'other' });
    await other.prompt(bash('touch by-worker'), 'waiting');
    const { code } = await rig.request(other.id);
    const attempts = [
      `approve ${code}`,
      `exit ${other.id} --yes`,
      'tokens create --for person',
      'config set host.mode read-only',
      'workspaces add all /',
    ];
    const script = [
      ...attempts.map((each) => `agentmesh ${each}`),
      `printf 'exit ${other.id}\\nyes\\n' | agentmesh chat`,
      'agentmesh list',
      'echo finished',
    ];
    await worker.enter(
      `!sh ${box.write('attempts.sh', `exec > ~/log 2>&1\n${script.join('\n')}`)}`,
    );
    const log = await until(
      () => /[^]*finished/.exec(readFileSync(join(box.home, 'log'), 'utf8'))?.[0],
    );
    expect(log.match(/can only read and propose/g)).toHaveLength(6);
    expect(log).toMatch(/End \w+'s [^]*SESSION +NAME/);
    expect(other.registry!.status).toBe('waiting');
    expect(await box.ok('approve', code)).toMatch(/Approved/);
    other.close();
  });
});

describe('the hook', () => {
  it('is installed once, and removed to the byte or, after other edits, alone', async () => {
    const account = rig.account('hooks');
    const original = '\ufeff{\r\n\t"model": "opus",\r\n\t"hooks": { "Stop": [] }\r\n}';
    const path = account.write('.claude/settings.json', original);
    await account.ok('hooks', 'install');
    await account.ok('hooks', 'install');
    expect(readFileSync(path, 'utf8').match(/hooks call/g)).toHaveLength(1);
    await account.ok('hooks', 'remove');
    expect(readFileSync(path, 'utf8')).toBe(original);

    await account.ok('hooks', 'install');
    account.write('.claude/settings.json', readFileSync(path, 'utf8').replace('opus', 'sonnet'));
    await account.ok('hooks', 'remove');
    expect(JSON.parse(readFileSync(path, 'utf8').trim())).toEqual({
      model: 'sonnet',
      hooks: { Stop: [], PermissionRequest: [] },
    });

    account.write('.claude/settings.json', '{ "model": ');
    expect((await account.run(['hooks', 'install'])).stderr).toMatch(/does not parse at line 1/);
    expect(readFileSync(path, 'utf8')).toBe('{ "model": ');
  });

  it('leaves the dialog to the desk when the host-agent is down', async () => {
    const box = await rig.addBox('down');
    await box.ok('hooks', 'install');
    await box.agent.stop('SIGKILL');
    expect(
      await box.run(['hooks', 'call', 'claude', `${box.home}/.agentmesh`], { input: '{}' }),
    ).toEqual({ code: 0, stdout: '', stderr: '' });
    const worker = await box.claude();
    await worker.prompt(bash('touch local'), 'waiting');
    await worker.answerAtTheDesk('1');
    await worker.until(() => existsSync(join(worker.cwd, 'local')));
  });
});
