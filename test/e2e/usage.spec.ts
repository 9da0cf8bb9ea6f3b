import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import type { Hit } from '#features/search';
import type { UsageReport } from '#features/usage';
import type { Proposal, Session } from '#protocol';
import {
  installAgent,
  jsonLines,
  Rig,
  TranscriptWriter,
  until,
  type AgentName,
  type Box,
} from '../rig/index.js';

let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

const usageOf = (host: string, query = {}) =>
  rig.api.get<UsageReport>('usage', { all: true, host, ...query });
const outputs = (groups: UsageReport['by']['day']) =>
  Object.fromEntries(groups.map(({ key, output }) => [key, output]));

function respond(
  writer: TranscriptWriter,
  id: string,
  output: number,
  fields: object = {},
  model = 'claude-sonnet-4-5-20250929',
) {
  const usage = {
    input_tokens: 1000,
    output_tokens: output,
    cache_read_input_tokens: 100_000,
    cache_creation_input_tokens: 10_000,
  };
  const message = { id, model, content: [{ type: 'text', text: 'Done.' }], usage };
  return writer.record({ type: 'assistant', message, ...fields });
}

describe('on transcripts as agents write them', () => {
  it('counts each response once, under the session that made it', async () => {
    const box = await rig.addBox('once');
    const writer = (id?: string) => new TranscriptWriter(box.claudeFolder, box.project('api'), id);
    const original = writer().prompt('Go');
    for (const output of [1, 100, 100]) respond(original, 'streamed', output);
    const fork = respond(writer().raw(readFileSync(original.path, 'utf8')), 'forked', 20);
    const aside = { isSidechain: true, sessionId: original.sessionId };
    respond(writer(`${original.sessionId}/subagents/agent-1`), 'nested', 3, aside);
    respond(writer('agent-2'), 'beside', 4, aside);
    const [originalId, forkId] = [original, fork].map(({ sessionId }) => `once:${sessionId}`);

    const report = await rig.admin.json<UsageReport>('usage', '--all', '--host', 'once');
    expect(report.totals).toEqual({
      input: 4000,
      output: 127,
      cacheRead: 400_000,
      cacheWrite: 40_000,
    });
    expect(outputs(report.by.session)).toEqual({ [originalId!]: 107, [forkId!]: 20 });
    expect(report.cost.usd).toBeCloseTo(
      (4000 * 3 + 127 * 15 + 400_000 * 0.3 + 40_000 * 3.75) / 1e6,
      9,
    );

    rmSync(original.path);
    expect((await usageOf('once')).by.session).toMatchObject(
      report.by.session.map(({ key, output }) => ({ key, output })),
    );
  });

  it('leaves an unknown model unpriced until the settings price it', async () => {
    const box = await rig.addBox('prices');
    const { transcript, id } = await box.standIn('api');
    respond(respond(transcript.prompt('Go'), 'a', 0, {}, 'local-1.5'), 'b', 9000);
    await rig.session(id, { reply: 'Done.' });
    const report = await usageOf('prices');
    expect(report.unpricedModels).toEqual(['local-1.5']);
    expect(report.by.model.find(({ key }) => key === 'local-1.5')!.cost).toEqual({
      unpriced: 111_000,
    });
    expect(report.contexts).toMatchObject([{ id, tokens: 120_000, window: 200_000 }]);

    await rig.addPerson('lead');
    const chat = await rig.chat();
    expect(await chat.from('lead', 'usage 30 days by model prices')).toMatch(
      /\+ unknown[^]*local-1\.5: 111K · unknown[^]*60% \(120K \/ 200K\)/,
    );
    expect(await chat.from('lead', '用量 今天 按项目')).toContain('按项目\n- api');

    for (const use of ['input', 'cache_read', 'cache_write'])
      await rig.admin.ok('config', 'set', `usage.prices.local-1-5.${use}`, '10');
    expect((await usageOf('prices')).by.model.at(-1)!.cost.usd).toBeCloseTo(1.11, 9);
  });

  it("ends a day at the reader's midnight, on either side of a change of the clocks", async () => {
    const box = await rig.addBox('days');
    const writer = new TranscriptWriter(box.claudeFolder, box.project('api'));
    for (const [output, timestamp] of [
      [1, '2025-01-15T04:30:00Z'],
      [2, '2025-07-15T04:30:00Z'],
      [4, '2025-07-15T18:29:59Z'],
      [8, '2025-07-15T18:30:00Z'],
    ] as const)
      respond(writer, timestamp, output, { timestamp });
    const days = async (timeZone: string) => outputs((await usageOf('days', { timeZone })).by.day);
    expect(await days('America/New_York')).toEqual({ '2025-01-14': 1, '2025-07-15': 14 });
    expect(await days('Asia/Kolkata')).toEqual({
      '2025-01-15': 1,
      '2025-07-15': 6,
      '2025-07-16': 8,
    });
    expect((await usageOf('days', { all: false })).totals.output).toBe(0);
    await expect(days('Mars/Olympus')).rejects.toThrow('not a time zone');
  });

  it("reads older Codex's running totals, patches and subagents", async () => {
    const box = await rig.addBox('totals');
    const meta = (id: string, source: unknown = 'cli') => ({
      type: 'session_meta',
      payload: { id, source, cwd: box.home },
    });
    const last = { input_tokens: 100, cached_input_tokens: 60, output_tokens: 10 };
    const count = (n: number) => ({
      type: 'event_msg',
      payload: {
        type: 'token_count',
        info: { total_token_usage: { total_tokens: n }, last_token_usage: last },
      },
    });
    const turn = (turn_id: string) => ({
      type: 'turn_context',
      payload: { turn_id, model: 'gpt-5' },
    });
    const input = '*** Begin Patch\n*** Update File: src/quokka.rs\n@@\n*** End Patch';
    const history = jsonLines(
      meta('main'),
      turn('t1'),
      { payload: { type: 'custom_tool_call', name: 'apply_patch', input } },
      count(1),
      count(1),
      turn('t2'),
      count(1),
      count(2),
    );
    const write = (id: string, text: string) =>
      box.write(`.codex/sessions/2026/01/01/rollout-${id}.jsonl`, text);
    write('main', history);
    appendFileSync(
      write('other', jsonLines(meta('other'))),
      history + jsonLines(turn('t3'), count(3)),
    );
    write(
      'sub',
      jsonLines(
        meta('sub', { subagent: { thread_spawn: { parent_thread_id: 'main' } } }),
        turn('t4'),
        count(1),
      ),
    );

    const { totals, by } = await usageOf('totals');
    expect(totals).toEqual({ input: 160, output: 40, cacheRead: 240, cacheWrite: 0 });
    expect(outputs(by.session)).toEqual({ 'totals:main': 30, 'totals:other': 10 });
    await rig.session('totals:main');
    expect(await rig.admin.ok('search', 'quokka')).toContain('> src/quokka.rs');
  });

  it("leaves out a Codex subagent's copy of turns that its parent counted by id", async () => {
    const box = await rig.addBox('spawn');
    const idAt = (ms: number) => `01a2e134-000${ms}-7000-8000-000000000000`;
    const meta = (id: string, source: unknown) => ({
      type: 'session_meta',
      payload: { id, source, cwd: box.home },
    });
    const turn = (turn_id: string, output_tokens: number) => {
      const usage = { output_tokens };
      const info = { total_token_usage: usage, last_token_usage: usage };
      return [
        { type: 'event_msg', payload: { type: 'task_started', turn_id } },
        { type: 'token_usage_record', payload: { turn_id, response_id: turn_id, usage } },
        { type: 'event_msg', payload: { type: 'token_count', info } },
      ];
    };
    const withoutIds = (records: { type: string }[]) =>
      records.filter(({ type }) => type !== 'token_usage_record');
    const parent = [meta(idAt(1), 'cli'), ...turn(idAt(2), 100)];
    const source = { subagent: { thread_spawn: { parent_thread_id: idAt(1) } } };
    for (const [name, records] of Object.entries({
      parent,
      newer: [meta(idAt(3), source), ...withoutIds(parent), ...turn(idAt(4), 20)],
      older: [meta(idAt(5), source), ...withoutIds([...parent, ...turn(idAt(5), 3)])],
    }))
      box.write(`.codex/sessions/2026/01/01/rollout-${name}.jsonl`, jsonLines(...records));
    expect((await usageOf('spawn')).totals.output).toBe(123);
  });

  it("counts what Pi's summaries and tools spend, which is not its context", async () => {
    const box = await rig.addBox('summaries');
    const entry = (type: string, fields: object) => ({ type, id: crypto.randomUUID(), ...fields });
    box.write(
      '.pi/agent/sessions/api/one.jsonl',
      jsonLines(
        entry('session', { cwd: box.home }),
        entry('message', { message: { role: 'assistant', model: 'a', usage: { output: 1 } } }),
        entry('message', { message: { role: 'toolResult', usage: { output: 20 } } }),
        entry('usage', { model: 'b', usage: { output: 300 } }),
        entry('compaction', { summary: 'So far', usage: { output: 4000 } }),
      ),
    );
    expect(outputs((await usageOf('summaries')).by.model)).toEqual({
      a: 4001,
      b: 300,
      unknown: 20,
    });
  });

  it("counts a subagent under its parent's project, or its own if that is gone", async () => {
    const box = await rig.addBox('late');
    const parent = new TranscriptWriter(box.claudeFolder, box.project('api'));
    parent.raw(jsonLines({ type: 'permission-mode', permissionMode: 'default' }));
    await usageOf('late');
    respond(parent, 'own', 1);
    const name = `${parent.sessionId}/subagents/agent-1`;
    respond(new TranscriptWriter(box.claudeFolder, box.project('api'), name), 'aside', 20);
    expect(outputs((await usageOf('late')).by.project)).toEqual({ api: 21 });

    for (const project of ['shop', 'secret']) {
      const orphan = `${project}/subagents/agent-1`;
      const writer = new TranscriptWriter(box.claudeFolder, box.project(project), orphan);
      respond(writer, project, 300, { isSidechain: true });
    }
    await box.ok('config', 'set', 'host.exclude', '~/work/secret');
    expect(outputs((await usageOf('late')).by.project)).toEqual({ api: 21, shop: 300 });
  });
});

/** The scripted model reports 100 tokens in and 20 out for every response. */
describe('with the real agents', () => {
  const spent = (responses: number) => ({
    input: responses * 100,
    output: responses * 20,
    cacheRead: 0,
    cacheWrite: 0,
  });
  const boxWith = (name: AgentName, host: string = name) =>
    rig.addBox(host, { prepare: (box) => installAgent(box, name, rig.model.url) });
  const hitsOn = (host: string, text: string) =>
    rig.admin.json<Hit[]>('search', text, '--host', host);

  async function shell(box: Box, command: string) {
    const run = box.spawn('sh', ['-c', `cd ${box.project('api')} && ${command} </dev/null`]);
    expect([await run.exited, run.output]).toEqual([0, expect.anything()]);
  }

  it.each<[AgentName, string, (id: string) => string]>([
    ['claude', 'claude -p', (id) => `claude -p --resume ${id} --fork-session`],
    [
      'codex',
      'codex exec --skip-git-repo-check',
      (id) => `codex exec --skip-git-repo-check fork ${id}`,
    ],
    ['gemini', 'gemini -p', () => 'gemini --session-file $(ls ~/.gemini/tmp/*/chats/*.jsonl) -p'],
    ['opencode', 'opencode run', (id) => `opencode run --fork -s ${id}`],
    ['pi', 'pi -p', () => 'pi --fork ~/.pi/agent/sessions/*/*.jsonl -p'],
  ])(
    '%s is searched and counted, and its fork adds only its own response',
    async (name, start, fork) => {
      const box = await boxWith(name);
      await shell(box, `${start} 'SAY lemur 缓存'`);
      const { id, localId } = await until(async () =>
        (await rig.api.get<Session[]>('sessions', { host: name, all: true })).find(
          ({ reply }) => reply,
        ),
      );
      const [hit] = await hitsOn(name, '缓存');
      expect(hit).toMatchObject({ id, matches: 2 });
      expect(await (await rig.chat()).from('lead', `read ${id} message ${hit!.message}`)).toContain(
        'lemur',
      );

      await shell(box, `${fork(localId)} again`);
      const { totals, by } = await usageOf(name);
      expect(totals).toEqual(spent(2));
      expect(by.session.map(({ output }) => output)).toEqual([20, 20]);
    },
  );

  it.each(['claude', 'codex'])('a consult of %s counts under whoever asked', async (host) => {
    const { api } = await rig.addPerson(`asks-${host}`);
    const [{ id }] = (await hitsOn(host, 'lemur')) as [Hit];
    for await (const _ of api.stream(`sessions/${id}/ask`, { question: 'why?' }));
    const { totals, by } = await usageOf(host);
    expect(totals).toEqual(spent(3));
    expect(outputs(by.person)[`asks-${host}`]).toBe(20);
    expect(outputs(by.session)[id]).toBe(20);
  });

  it('qodercli is searched and counted', async () => {
    const box = await rig.addBox('qoder');
    respond(new TranscriptWriter(`${box.home}/.qoder`, box.project('api')).prompt('tapir'), 'a', 5);
    expect(outputs((await usageOf('qoder')).by.agent)).toEqual({ qodercli: 5 });
    await until(async () => (await hitsOn('qoder', 'tapir')).length === 1);
  });

  it('an ACP agent is counted once, whether or not it keeps a log of its own', async () => {
    const box = await boxWith('gemini', 'acp');
    box.write(
      '.agentmesh/config.toml',
      `host.workspaces.api = "${box.project('api')}"\n[host.acp.g]\ncommand = "gemini"\nargs = ["--acp"]\n`,
    );
    await until(async () =>
      (await rig.hostIs('acp', 'online')).agents?.some(({ name }) => name === 'acp-g'),
    );
    const { steps } = await rig.admin.json<Proposal>(
      'run',
      'acp',
      'api',
      'SAY ibis',
      '--agent',
      'acp-g',
      '--yes',
    );
    const { id } = await rig.session(steps[0]!.session, { reply: 'ibis', status: 'idle' });
    expect((await hitsOn('acp', 'ibis')).map((hit) => hit.id)).toEqual([id]);

    expect((await usageOf('acp')).contexts).toMatchObject([{ id, tokens: 120 }]);
    const expectOnceUnder = async (model: string) => {
      const { totals, by } = await usageOf('acp');
      expect([totals, outputs(by.session), outputs(by.model)]).toEqual([
        spent(1),
        { [id]: 20 },
        { [model]: 20 },
      ]);
    };
    await expectOnceUnder('gemini-2.5-flash');
    await box.agent.stop();
    for (const path of ['.gemini/tmp', '.agentmesh/host/usage.db'])
      rmSync(`${box.home}/${path}`, { recursive: true });
    await box.startAgent();
    await rig.hostIs('acp', 'online');
    await expectOnceUnder('unknown');
    await box.agent.stop();
  });
});
