// These facts are missing from the catalogue. Whatever it says of the same model comes first.
import type { ModelInfo, Provider } from '@pydantic/genai-prices';

type Rates = [input: number, output: number, cacheRead: number, cacheWrite?: number];

/** They are from Anthropic's price list, by way of ccusage. */
export const FAST_MODE_FACTORS = new Map([
  ['claude-opus-4-6', 6],
  ['claude-opus-4-7', 6],
  ['claude-opus-4-8', 2],
  ['claude-opus-5', 2],
]);

/** Anthropic's are as Claude Code 2.1.358 prices them, and OpenAI's are from models.dev. */
export const ADDED_MODELS: Provider[] = [
  provider('anthropic', [
    model('claude-fable-5-2', 1_000_000, [8, 40, 0.2, 10]),
    model('claude-opus-5-6', 1_000_000, [4, 20, 0.2, 5]),
    model('claude-sonnet-5-6', 1_000_000, [2, 10, 0.1, 2.5]),
  ]),
  provider('openai', [
    model('gpt-5.3-codex-spark', 100_000, [1.75, 14, 0.175]),
    model('gpt-6.1-terra', 922_000, [1, 5, 0.05, 1.25]),
  ]),
];

function provider(id: string, models: ModelInfo[]): Provider {
  return { id, name: id, api_pattern: '', models };
}

function model(id: string, window: number, [input, output, read, write]: Rates): ModelInfo {
  return {
    id,
    match: { equals: id },
    context_window: window,
    prices: {
      input_mtok: input,
      output_mtok: output,
      cache_read_mtok: read,
      cache_write_mtok: write,
    },
  };
}
