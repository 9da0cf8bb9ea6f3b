import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { UsageReport } from '#features/usage';
import { jsonLines, Rig, spend, TranscriptWriter, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;
let served: [status: number, body: string];
const mirror = createServer((_, response) => response.writeHead(served[0]).end(served[1]));

beforeAll(async () => {
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  const { port } = mirror.address() as AddressInfo;
  rig = await Rig.start(`usage.catalogue_url = "http://127.0.0.1:${port}/data.json"`);
  box = await rig.addBox('box');
});
afterAll(async () => {
  mirror.close();
  await rig.close();
});

const usage = () => rig.api.get<UsageReport>('usage', { all: true });
const writer = (project: string) => new TranscriptWriter(box.claudeFolder, box.project(project));
const costOf = async (key: string, by: keyof UsageReport['by'] = 'project') =>
  (await usage()).by[by].find((group) => group.key === key)!.cost.usd;

it('charges more for a cache that lasts an hour', async () => {
  spend(writer('hour'), 'claude-sonnet-4-6', {
    cache_creation_input_tokens: 1e6,
    cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: 1e6 },
  });
  expect(await costOf('hour')).toBeCloseTo(6, 9);
});

it('charges more for a long request, and not for many short ones', async () => {
  const [long, short] = [writer('long'), writer('short')];
  spend(long, 'claude-sonnet-4-5', { input_tokens: 300_000 });
  for (let n = 0; n < 2; n++) spend(short, 'claude-sonnet-4-5', { input_tokens: 150_000 });
  const iterations = [1, 2].map(() => ({ type: 'message', input_tokens: 150_000 }));
  spend(short, 'claude-sonnet-4-5', { input_tokens: 300_000, iterations });
  expect(await costOf('long')).toBeCloseTo(0.3 * 6, 9);
  expect(await costOf('short')).toBeCloseTo(0.6 * 3, 9);
});

it("charges more for Claude Code's fast mode and for Codex's", async () => {
  spend(writer('fast'), 'claude-opus-4-8', { input_tokens: 1000, speed: 'fast' });
  const tier = (service_tier: string | null) => ({
    payload: { type: 'thread_settings_applied', thread_settings: { service_tier } },
  });
  const response = (response_id: string) => ({
    type: 'token_usage_record',
    payload: { response_id, usage: { input_tokens: 1000 } },
  });
  const header = { id: 'hasty', cwd: box.project('hasty'), model: 'gpt-5.4' };
  box.write(
    '.codex/sessions/2026/01/01/rollout-hasty.jsonl',
    jsonLines(
      { type: 'session_meta', payload: header },
      tier('priority'),
      response('a'),
      tier(null),
      response('b'),
    ),
  );
  expect(await costOf('fast')).toBeCloseTo(0.01, 9);
  expect(await costOf('hasty')).toBeCloseTo(0.005 + 0.0025, 9);
});

it("counts an advisor's tokens once, under its own model", async () => {
  const advised = writer('advised');
  const iterations = [
    { type: 'message', input_tokens: 10, output_tokens: 1 },
    { type: 'advisor_message', model: 'claude-opus-4-7', input_tokens: 50_000 },
    null,
  ];
  const counts = { input_tokens: 10, output_tokens: 1, iterations };
  const message = { id: 'advised', model: 'claude-haiku-4-5', content: [], usage: counts };
  advised.record({ type: 'assistant', message }).record({ type: 'assistant', message });
  const { model } = (await usage()).by;
  expect(model.filter(({ key }) => /opus-4-7|haiku/.test(key))).toMatchObject([
    { key: 'claude-opus-4-7', input: 50_000, cost: { usd: 0.25 } },
    { key: 'claude-haiku-4-5', input: 10 },
  ]);
});

it("counts a subagent's response that its parent relays, with or without the subagent's own file", async () => {
  const parent = writer('relayed');
  const record = {
    type: 'assistant',
    message: { id: 'relayed', model: 'claude-opus-4-6', usage: { input_tokens: 100_000 } },
  };
  parent.record({ type: 'progress', data: { type: 'agent_progress', message: record } });
  expect(await costOf('relayed')).toBe(0.5);
  const own = `${parent.sessionId}/subagents/agent-1`;
  new TranscriptWriter(box.claudeFolder, box.project('relayed'), own).record(record);
  expect(await costOf('relayed')).toBe(0.5);
});

it('takes a context to be as large as Claude Code does, also after a change of model', async () => {
  const { transcript, id } = await box.standIn('context');
  await rig.session(id);
  for (const [requestedModel, tokens, window] of [
    ['claude-sonnet-4-5[1m]', 150_000, 1e6],
    ['claude-opus-4-6', 150_000, 200_000],
    ['claude-opus-4-8', 150_000, 1e6],
    ['claude-sonnet-4-20250514', 150_000, 200_000],
    ['claude-opus-4-6', 250_000, 1e6],
  ] as const) {
    const model = requestedModel.replace('[1m]', '');
    spend(transcript, model, { input_tokens: tokens }, { requestedModel });
    expect((await usage()).contexts).toMatchObject([{ id, model, tokens, window }]);
  }
});

describe('refreshing the prices', () => {
  const catalogue = (input_mtok: number) =>
    JSON.stringify([
      {
        id: 'anthropic',
        models: [
          ...[
            { match: { regex: '(' } },
            { match: { and: [{ starts_with: 'claude' }, { regex: '(' }] } },
            { match: { regex: '^(.*)*!$' } },
            { price_variants: [{ when: { speed: 'fast' }, prices: { cache_write_1h_mtok: 1 } }] },
          ].map((fault) => ({
            id: 'broken',
            match: { starts_with: 'claude-next' },
            prices: { input_mtok: 1 },
            ...fault,
          })),
          {
            id: 'claude-next',
            match: { starts_with: 'claude-next' },
            prices: [
              { prices: { input_mtok: 99 } },
              { constraint: { start_date: '2026-01-01' }, prices: { input_mtok, novel_kcount: 1 } },
            ],
          },
        ],
      },
    ]);
  const next = () => costOf('claude-next-mini', 'model');

  it('prices a new model at once, from the CLI or a chat, and keeps the others', async () => {
    spend(writer('next'), 'claude-next-mini', { input_tokens: 1e6 });
    expect(await next()).toBeUndefined();
    served = [200, catalogue(7)];
    const refreshed = await rig.admin.json<{ date: string }>('usage', 'refresh');
    expect(refreshed).toEqual({ date: (await usage()).pricesOf, models: 1 });
    expect([await next(), await costOf('hour')]).toEqual([7, 6]);

    served = [200, catalogue(8)];
    await rig.addPerson('boss', 'admin');
    expect(await (await rig.chat()).from('boss', '用量 刷新')).toContain('1 个模型的价格');
    expect(await next()).toBe(8);
  });

  it.each<[string, number, string, RegExp]>([
    ['an error', 503, '', /HTTP 503/],
    ["a portal's page", 200, '<html>Sign in</html>', /not a catalogue/],
    ['half a file', 200, catalogue(1).slice(0, 90), /not a catalogue/],
    ['an empty list', 200, '[]', /not a catalogue/],
    ['negative prices', 200, catalogue(-1), /not a catalogue/],
  ])('loses nothing to %s', async (_, status, body, words) => {
    served = [status, body];
    await expect(rig.api.call('POST', 'usage/prices')).rejects.toThrow(words);
    expect(await next()).toBe(8);
  });

  it("lasts through a restart, and gives way to the user's own", async () => {
    await rig.hub.stop();
    await rig.startHub();
    await rig.hostIs('box', 'online');
    expect(await next()).toBe(8);
    await rig.admin.ok('config', 'set', 'usage.prices.claude-next-mini.input', '2');
    expect(await next()).toBe(2);
  });
});
