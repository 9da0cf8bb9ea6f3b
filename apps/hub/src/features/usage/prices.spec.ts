import { readFileSync } from 'node:fs';
import { Catalogue, SHIPPED_ON } from './catalogue.js';
import { Prices, type Charge } from './prices.js';

const MILLION = 1e6;
const catalogue = await Catalogue.shipped();

function costOf(model: string, charge: Partial<Charge>, own = {}) {
  const nothing = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  return new Prices(catalogue, own).costOf({ ...nothing, model, day: '2026-11-01', ...charge });
}

it('gives the date of the very catalogue that is installed', () => {
  const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect([devDependencies['@pydantic/genai-prices'], SHIPPED_ON]).toEqual(['0.1.13', '2026-10-15']);
});

it.each([
  ['claude-opus-4-1-20250805', 15],
  ['claude-opus-4-20250514', 15],
  ['claude-3-5-haiku-20241022', 0.8],
  ['claude-sonnet-4-5[1m]', 3],
  ['claude-sonnet-4-6@default', 3],
  ['claude-opus-4-5@20251101', 5],
  ['anthropic/claude-opus-4.6', 5],
  ['claude-opus-5-6', 4],
  ['claude-sonnet-5-6', 2],
  ['global.anthropic.claude-opus-4-6-v1', 5],
  ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 3.3],
  ['us-gov.anthropic.claude-sonnet-4-5-20250929-v1:0', 3.3],
  ['arn:aws:bedrock:us-east-1:1:inference-profile/global.anthropic.claude-opus-4-6-v1', 5],
  ['global.anthropic.claude-opus-5-6-v1:0', 4],
  ['gpt-5.2-codex', 1.75],
  ['gpt-5.3-codex-spark', 1.75],
  ['gpt-5-2025-08-07', 1.25],
  ['gpt-4.1-mini-2025-04-14', 0.4],
  ['openai/gpt-5.4', 2.5],
  ['models/gemini-2.5-pro', 1.25],
  ['MiniMax-M2.5', 0.3],
  ['glm-4.6', 0.43],
])('knows the price of input to %s', (model, usd) => {
  expect(costOf(model, { input: MILLION })).toEqual({ usd: expect.closeTo(usd, 9), unpriced: 0 });
});

it.each([
  'unknown',
  'claude-opus-9',
  'claude-sonnet-4-55',
  'gpt-5.99',
  'qwen3-coder:30b',
  'constructor',
  'arn:aws:bedrock:us-east-1:1:application-inference-profile/a1b2c3',
])('does not guess the price of %s', (model) => {
  expect(costOf(model, { input: 7 })).toEqual({ unpriced: 7 });
});

it.each<[string, string, Partial<Charge>, number]>([
  ['an hour of cache', 'claude-sonnet-4-5', { cacheWrite: MILLION, hourCacheWrite: MILLION }, 6],
  [
    'an unlisted hour of cache',
    'claude-opus-5-6',
    { cacheWrite: MILLION, hourCacheWrite: 5e5 },
    6.5,
  ],
  ['a long request', 'gpt-5.4', { output: MILLION, longerThan: 272_000 }, 22.5],
  ['one that is not long enough', 'gpt-5.4', { output: MILLION, longerThan: 256_000 }, 15],
  ['fast mode', 'claude-opus-4-6', { output: MILLION, isFast: true }, 150],
  ['priority', 'gpt-5.5', { output: MILLION, isFast: true, day: '2026-06-01' }, 75],
  ['a day before a price fell', 'gpt-5.6-sol', { input: MILLION, day: '2026-08-20' }, 5],
  ['the day on which it fell', 'gpt-5.6-sol', { input: MILLION, day: '2026-08-21' }, 4],
])('prices %s', (_, model, charge, usd) => {
  expect(costOf(model, charge).usd).toBeCloseTo(usd, 9);
});

it("puts the settings' prices before all of those", () => {
  const charge = { input: MILLION, output: MILLION, longerThan: 272_000, isFast: true };
  const own = { 'gpt-5-4': { input: 1, output: 0 } };
  expect(costOf('openai/gpt-5.4-2026-03-05', charge, own).usd).toBe(1);
});
