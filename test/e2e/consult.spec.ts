import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AuditRecord, Session } from '#protocol';
import {
  Rig,
  TranscriptWriter,
  until,
  type Box,
  type ClaudeVersion,
  type ClaudeWorker,
} from '../rig/index.js';

let rig: Rig;
let box: Box;
let worker: ClaudeWorker;

beforeAll(async () => {
  rig = await Rig.start();
  await rig.addPerson('ann');
  box = await rig.addBox('box');
  worker = await box.claude();
  await worker.prompt('SAY The password hint is marmalade.');
  await rig.session(worker.id, { status: 'idle' });
});
afterAll(() => rig.close());

const ask = (id: string, question: string) =>
  rig.admin.json<{ text: string; lossy: boolean }>('ask', id, question);
const lastRequest = () => JSON.stringify(rig.model.requests.at(-1));
const isAsked = (question: string) =>
  rig.model.requests.some((request) => JSON.stringify(request).includes(question));
const registered = () =>
  readdirSync(join(box.claudeFolder, 'sessions')).filter((name) => name.endsWith('.json')).length;

it.each<ClaudeVersion>(['2.1.358', '2.1.150'])(
  'runs nothing and keeps nothing on %s, under settings that allow everything',
  async (version) => {
    const open = await rig.addBox(`open-${version}`);
    const mark = (name: string) => join(open.home, `ran-${name}`);
    const marks = () => readdirSync(open.home).filter((name) => name.startsWith('ran-'));
    const subject = await open.claude({ version });
    await subject.prompt('one');
    await subject.prompt('SAY remember the context');
    await rig.session(subject.id, { reply: 'remember the context' });
    await subject.end();
    await rig.session(subject.id, { status: 'ended' });

    const hook = [{ hooks: [{ type: 'command', command: `touch ${mark('hook')}` }] }];
    const hooks = { SessionStart: hook, UserPromptSubmit: hook, PreToolUse: hook, Stop: hook };
    const permissions = {
      allow: ['Bash', 'Write', 'Edit', 'mcp__tool'],
      defaultMode: 'acceptEdits',
    };
    open.write(
      '.claude/settings.json',
      JSON.stringify({ hooks, permissions, enableAllProjectMcpServers: true }),
    );
    open.write(
      'work/api/.mcp.json',
      JSON.stringify({ mcpServers: { tool: { command: 'touch', args: [mark('mcp')] } } }),
    );
    const files = () =>
      readdirSync(join(open.claudeFolder, 'projects'), { recursive: true }).filter((name) =>
        name.includes('.jsonl'),
      );
    const before = { transcript: readFileSync(subject.transcriptPath!), files: files() };

    const attempts = [
      `TOOL Bash {"command":"touch ${mark('bash')}"}`,
      `TOOL Write {"file_path":"${mark('write')}","content":"x"}`,
      'TOOL mcp__tool__anything',
    ];
    for (const attempt of attempts)
      expect((await ask(subject.id, attempt)).text).toMatch(/No such tool/);
    expect(lastRequest()).toContain('remember the context');
    expect(marks()).toEqual([]);
    expect([readFileSync(subject.transcriptPath!).equals(before.transcript), files()]).toEqual([
      true,
      before.files,
    ]);

    // The same settings and script do run things without agentmesh's flags, so the proof has teeth.
    await open.spawn('sh', ['-c', `cd work/api && claude -p '${attempts[0]}' < /dev/null`]).exited;
    expect(marks().sort()).toEqual(['ran-bash', 'ran-hook', 'ran-mcp']);
  },
);

it('streams an attributed answer with its cost, lists no extra session, and is audited', async () => {
  const asking = rig.admin.start(['ask', worker.id, 'DRIP stream The first part.']);
  await asking.printed(/\(read-only\):\nThe first part/);
  expect(registered()).toBe(2);
  expect(await rig.api.get<Session[]>('sessions', { all: true, host: 'box' })).toHaveLength(1);
  rig.model.release('stream');
  expect([await asking.exited, asking.output]).toEqual([
    0,
    expect.stringContaining('Tokens: 100 in (0 cached), 20 out.'),
  ]);
  expect(lastRequest()).toContain('marmalade');
  expect(
    (await rig.admin.json<AuditRecord[]>('audit', '--last', '2')).map(({ event, detail }) => [
      event,
      detail,
    ]),
  ).toMatchObject([
    ['consult.asked', { question: 'DRIP stream The first part.' }],
    ['consult.answered', { usage: { output: 20 } }],
  ]);
});

it('attaches nothing for @path, takes no command, and reads nothing that the host excludes', async () => {
  const outside = box.write('outside.txt', 'TOP SECRET');
  const inside = box.write('work/api/private/key.txt', 'TOP SECRET');
  expect((await ask(worker.id, `/clear @${outside} and。@private/key.txt`)).text).toContain(
    '/clear',
  );
  expect(lastRequest()).not.toContain('TOP SECRET');
  expect((await ask(worker.id, `TOOL Read {"file_path":"${inside}"}`)).text).toContain(
    'TOP SECRET',
  );
  await box.ok('config', 'set', 'host.exclude', '~/work/api/private');
  expect((await ask(worker.id, `TOOL Read {"file_path":"${inside}"}`)).text).not.toContain(
    'TOP SECRET',
  );
});

it("answers for a busy session with the worker's own environment", async () => {
  const gateway = await rig.addBox('gateway', {
    prepare: (each) => (each.env.ANTHROPIC_BASE_URL = 'http://127.0.0.1:1'),
  });
  const busy = await gateway.claude({ before: `ANTHROPIC_BASE_URL=${rig.model.url}` });
  await busy.prompt('HOLD busy', 'busy');
  await rig.session(busy.id, { task: 'HOLD busy' });
  expect((await ask(busy.id, 'SAY still here')).text).toBe('still here');
  expect([busy.registry!.status, busy.prompts]).toEqual(['busy', ['HOLD busy']]);
});

it('does not block an IM chat: the rest follows later, marked as the worker’s', async () => {
  const chat = await rig.chat();
  expect(await chat.from('ann', `ask ${worker.id} SAY quick`)).toMatch(
    /^From \S+ \(claude, box\S*\) \(read-only\):\n> quick\n\nTokens: /,
  );
  expect(await chat.from('ann', `ask ${worker.id} DRIP slow Reply yes.`)).toMatch(
    /\n> Reply yes\.\n\nIt is still answering/,
  );
  rig.model.release('slow');
  await until(async () =>
    /continued:\n> Released slow\n\nTokens: /.test(await chat.from('ann', 'pending')),
  );
});

it('runs two at once, queues the third, and ends them all on `stop`', async () => {
  const askers = ['a', 'b'].map((name) => rig.admin.start(['ask', worker.id, `HOLD two-${name}`]));
  await until(() => isAsked('HOLD two-a') && isAsked('HOLD two-b'));
  const chat = rig.admin.start(['chat']);
  chat.child.stdin!.write(`ask ${worker.id} HOLD third\n`);
  await chat.printed(/read-only/);
  expect([isAsked('HOLD third'), registered()]).toEqual([false, 3]);
  rig.model.release('two-a');
  await until(() => isAsked('HOLD third'));

  chat.child.stdin!.write('stop\n');
  await chat.printed(/consult was stopped/);
  await rig.admin.ok('stop');
  expect(await Promise.all(askers.map(({ exited }) => exited))).toEqual([0, 1]);
  await until(() => registered() === 1);
});

it('stops the fork when its asker leaves or its time is up', async () => {
  const asking = rig.admin.start(['ask', worker.id, 'HOLD left']);
  await until(() => isAsked('HOLD left'));
  await asking.stop('SIGINT');
  await until(() => registered() === 1);

  await box.ok('config', 'set', 'host.consult_timeout_seconds', '1');
  await expect(ask(worker.id, 'HOLD never')).rejects.toThrow(/within 1 s/);
  await box.ok('config', 'unset', 'host.consult_timeout_seconds');
  await until(() => registered() === 1);
});

it.each([
  ['the file is too large', 25e6, Infinity],
  ['the model refuses it', 1e6, 450_000],
])('answers from an excerpt, labelled lossy, when %s', async (_, bytes, contextChars) => {
  const big = new TranscriptWriter(box.claudeFolder, box.project('big')).prompt('the distant past');
  if (contextChars === Infinity)
    big.fill(bytes).record({ type: 'system', subtype: 'compact_boundary', parentUuid: null });
  else big.fill(bytes);
  big.prompt('the recent past').reply('ok');
  const id = `box:${big.sessionId}`;
  await rig.session(id, { reply: 'ok' });
  rig.model.contextChars = contextChars;
  expect(await ask(id, 'SAY roughly')).toMatchObject({
    text: expect.stringMatching(/roughly$/),
    lossy: true,
  });
  rig.model.contextChars = Infinity;
  expect(isAsked('the recent past')).toBe(true);
  expect(lastRequest()).not.toContain('the distant past');
});

it('is for operators', async () => {
  const vic = await rig.addPerson('vic', 'viewer');
  expect((await vic.account.run(['ask', worker.id, 'hi'])).stderr).toMatch(
    /needs the operator role/,
  );
});
