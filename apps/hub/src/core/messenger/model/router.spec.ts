import 'reflect-metadata';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { Settings } from '#config';
import type { Session } from '#protocol';
import { ScriptedMessenger } from '../../../../../../test/rig/index.js';
import { FEATURES } from '../../../features/index.js';
import { BUDGET, type Situation } from './prompt.js';
import { route } from './router.js';
import { within } from './token-budget.js';
import { translate } from './translate.js';

let model: ScriptedMessenger;
beforeEach(async () => void (model = await ScriptedMessenger.start()));
afterEach(() => model.stop());

const settings = (changes = {}) => ({
  ...Settings.parse({}).messenger,
  model: 'scripted',
  base_url: model.url,
  api_key: 'made-up',
  ...changes,
});

const fleet = (size: number, text: (n: number) => string) =>
  Array.from({ length: size }, (_, n) => {
    const localId = ((n + 1) * 2_654_435_761).toString(16).slice(-8);
    const host = `box${n % 200}`;
    const words = { name: text(n), project: text(n + 1), task: text(n + 2).repeat(5) };
    return {
      id: `${host}:${localId}`,
      handle: `${host}:${localId}`,
      cwd: '/work',
      localId,
      host,
      owner: 'ann',
      agent: 'claude',
      status: 'idle',
      updatedAt: n,
      ...words,
    } as Session;
  });

const situation = (sessions: Session[], changes: Partial<Situation> = {}): Situation => ({
  verbs: FEATURES.flatMap(({ verbs = [] }) => verbs),
  request: 'how is it going',
  rows: [],
  history: [],
  hosts: [...new Set(sessions.map(({ host }) => host))].map((name) => ({
    name,
    workspaces: ['api', 'web'],
  })),
  sessions: () => sessions,
  ...changes,
});

it.each([
  ['openai-compatible', {}, '/v1/chat/completions', { authorization: 'Bearer made-up' }],
  ['openai', {}, '/v1/responses', { authorization: 'Bearer made-up' }],
  ['anthropic', {}, '/v1/messages', { 'x-api-key': 'made-up' }],
  ['anthropic', { bearer_auth: true }, '/v1/messages', { authorization: 'Bearer made-up' }],
])('speaks %s %j, in one call', async (provider, more, path, headers) => {
  model.commands('status @box0:1');
  expect(await route(settings({ provider, ...more }), situation([]))).toMatchObject({
    lines: ['status @box0:1'],
  });
  expect(model.heard).toMatchObject([{ path, headers }]);
  model.script.push({ text: 'Hello.' });
  expect(await route(settings({ provider, ...more }), situation([]))).toMatchObject({
    lines: [],
    remark: 'Hello.',
  });
});

describe('OpenAI is told to keep nothing', () => {
  it('in each step of a routing, and in a translation', async () => {
    const openai = settings({ provider: 'openai' });
    model.script.push({ calls: [['lookup', { words: 'api' }]] });
    await route(openai, situation([]));
    await translate(openai, 'Done.', 'zh', new AbortController().signal);
    expect(model.heard.map(({ body }) => body.store)).toEqual([false, false, false]);
  });

  it('when it is given as a gateway, while other gateways are spared the option', async () => {
    await route(settings(), situation([]));
    const { fetch } = globalThis;
    globalThis.fetch = (_, init) => fetch(`${model.url}/chat/completions`, init);
    try {
      await route(settings({ base_url: 'https://api.openai.com/v1' }), situation([]));
    } finally {
      globalThis.fetch = fetch;
    }
    expect(model.heard.map(({ body }) => body.store)).toEqual([undefined, false]);
  });
});

const translated = (text: string, changes = {}) =>
  translate(settings(changes), text, 'zh', new AbortController().signal);

describe.each(['openai-compatible', 'openai', 'anthropic'])('%s', (provider) => {
  it('is sent the extra fields, in a routing and in a translation', async () => {
    const extra = { enable_thinking: false, chat_template_kwargs: { depth: 0 } };
    await route(settings({ provider, extra_body: extra }), situation([]));
    await translated('Done.', { provider, extra_body: extra });
    const body = { ...extra, model: 'scripted' };
    expect(model.heard).toMatchObject([{ body }, { body }]);
  });

  it('tells of a translation that it cut off', async () => {
    model.script.push({ text: '完', isCutOff: true }, { text: '完成。' });
    expect(await translated('Done.', { provider })).toEqual({ text: '完', isCutOff: true });
    expect(await translated('Done.', { provider })).toEqual({ text: '完成。', isCutOff: false });
  });
});

describe("the model's thinking", () => {
  it.each([
    '<think>\nhmm\n</think>\n\n好',
    '<think></think><thinking>hmm</thinking>好',
    'hmm, so\n</think>\n好',
    '好<think>hmm, so',
  ])('is left out of %j', async (text) => {
    model.script.push({ text }, { text });
    expect((await route(settings(), situation([]))).remark).toBe('好');
    expect((await translated('Good')).text).toBe('好');
  });

  it('is no translation when nothing follows it', async () => {
    model.script.push({ text: '<think>hmm, so', isCutOff: true });
    await expect(translated('Good')).rejects.toThrow('The model gave no text');
  });

  it('is told from a tag that the worker wrote', async () => {
    model.script.push({ text: '<think>hmm</think>我去掉了 <think> 标签。' });
    expect((await translated('I removed the <think> tag.')).text).toBe('我去掉了 <think> 标签。');
  });
});

it("may be called over plain HTTP on a container's own machine, and on no other", async () => {
  const { fetch } = globalThis;
  globalThis.fetch = (_, init) => fetch(`${model.url}/chat/completions`, init);
  try {
    await translated('Done.', { base_url: 'http://host.docker.internal:11434/v1' });
    await expect(translated('Done.', { base_url: 'http://gpu.test:11434/v1' })).rejects.toThrow(
      'unencrypted',
    );
  } finally {
    globalThis.fetch = fetch;
  }
  expect(model.heard).toHaveLength(1);
});

const noise = (from: number, span: number) => (n: number) =>
  String.fromCodePoint(
    ...Array.from({ length: 40 }, (_, at) => from + (((n + 1) * 7919 * (at + 3) ** 2) % span)),
  );

describe.each([10, 10_000])(
  'with %i sessions, the prompt stays within 2,000 o200k tokens',
  (size) => {
    it.each([
      ['English', (n: number) => `fix the flaky payments test number ${n} `],
      ['Chinese', (n: number) => `把订单导出改成流式写入然后跑一下测试${n}`],
      ['rare characters', noise(0x4e00, 20_000)],
      ['random letters', noise(97, 26)],
      ['emoji', noise(0x1f300, 700)],
    ])('when everything is as long as it can be, in %s', async (_, text) => {
      const history = Array.from({ length: 4 }, (_, n) => ({
        said: text(n).repeat(9),
        did: text(n).repeat(9),
      }));
      const request = within(
        Array.from({ length: 99 }, (_, n) => text(n)).join(''),
        BUDGET.request,
      );
      await route(settings(), situation(fleet(size, text), { history, request }));
      const { messages, tools } = model.heard[0]!.body as {
        messages: { content: string }[];
        tools: object;
      };
      expect(
        encode(messages.map(({ content }) => content).join('\n') + JSON.stringify(tools)).length,
      ).toBeLessThanOrEqual(2000);
    });
  },
);

it('puts the session that is meant first among 10,000, and lets the model search further', async () => {
  const sessions = fleet(10_000, (n) => `project-${n % 50}`);
  Object.assign(sessions[202]!, { project: 'payments' });
  Object.assign(sessions[203]!, { project: 'payments' });
  Object.assign(sessions[7]!, { task: '把订单导出改成流式写入' });
  model.script.push({ calls: [['lookup', { words: '订单导出' }]] });
  model.commands('status');
  expect(
    (
      await route(
        settings(),
        situation(sessions, { request: 'how is the payments one on box2 doing?' }),
      )
    ).lines,
  ).toEqual(['status']);
  const [first, second] = model.heard.map(
    ({ body }) => (body.messages as { content: string }[]).at(-1)!.content,
  );
  expect(first).toContain(`Likeliest sessions:\n@${sessions[202]!.handle} `);
  expect(second!.startsWith(`@${sessions[7]!.handle} `)).toBe(true);
});

it.each([
  [429, 2, /rate-limited/],
  [500, 2, /The model failed \(HTTP 500/],
  [401, 1, /refused the key/],
])('gives up on HTTP %i after %i calls', async (status, calls, message) => {
  model.script.push({ status }, { status }, { status });
  await expect(route(settings(), situation([]))).rejects.toThrow(message);
  expect(model.heard).toHaveLength(calls);
});

it('gives up on a model that hangs or is not there, and sends nothing unencrypted to another machine', async () => {
  model.script.push(new Promise(() => {}));
  await expect(route(settings({ timeout_seconds: 1 }), situation([]))).rejects.toThrow(
    /did not answer in time/,
  );
  await expect(
    route(settings({ base_url: 'http://127.0.0.1:2/v1' }), situation([])),
  ).rejects.toThrow(/The model failed/);
  await expect(
    route(settings({ base_url: 'http://model.invalid/v1' }), situation([])),
  ).rejects.toThrow(/unencrypted/);
});
