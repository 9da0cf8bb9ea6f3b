import {
  calcPrice,
  type MatchLogic,
  type ModelInfo,
  type ModelPrice,
  type Provider,
} from '@pydantic/genai-prices';
import { z } from 'zod';

/** A model has at most this many periods, and as many modes. */
const MOST_PRICES = 50;

const rate = z.number().nonnegative();
const Price = z.union([
  rate,
  z.object({ base: rate, tiers: z.array(z.object({ start: z.int().nonnegative(), price: rate })) }),
]);
/** Only the prices of tokens are kept, so that a unit that is added later does no harm. */
const Prices = z
  .object({
    input_mtok: Price,
    output_mtok: Price,
    cache_read_mtok: Price,
    cache_write_mtok: Price,
    cache_write_1h_mtok: Price,
  })
  .partial();
const Dated = z.object({ constraint: z.looseObject({}).optional(), prices: Prices });
/** Every branch is checked, since one that is wrong would throw only for some model's name. */
const Match: z.ZodType<MatchLogic> = z.lazy(() =>
  z.union([
    z.object({ or: z.array(Match) }),
    z.object({ and: z.array(Match) }),
    z.object({ equals: z.string() }),
    z.object({ starts_with: z.string() }),
    z.object({ ends_with: z.string() }),
    z.object({ contains: z.string() }),
    z.object({ regex: z.string().refine(isPattern) }),
  ]),
);
const Model = z.object({
  id: z.string(),
  match: Match,
  context_window: z.int().positive().optional(),
  prices: z.union([z.array(Dated).min(1).max(MOST_PRICES), Prices]),
  price_variants: z
    .array(Dated.extend({ when: z.record(z.string(), z.string()) }))
    .max(MOST_PRICES)
    .optional(),
});
const Providers = z.array(z.object({ id: z.string(), models: z.array(z.unknown()) }));

/** Reads genai-prices' `data.json`, without the models that it cannot price. Throws if none is left. */
export function providersIn(data: unknown): Provider[] {
  const providers = Providers.parse(data).map(({ id, models }) => {
    const read = models.flatMap((each) => Model.safeParse(each).data ?? []) as ModelInfo[];
    return { id, name: id, api_pattern: '', models: read.filter(isUsable) };
  });
  if (providers.every(({ models }) => models.length === 0)) throw new Error('It has no model.');
  return providers;
}

/** A group that repeats can take years to match, during which the hub would stand still. */
function isPattern(source: string): boolean {
  try {
    return !/\)[*+{]/.test(new RegExp(source).source);
  } catch {
    return false;
  }
}

/** The library checks only the prices that a call picks, so those of each period and mode are tried. */
function isUsable({ prices, price_variants: variants = [] }: ModelInfo): boolean {
  const periods = Array.isArray(prices) ? prices.map((dated) => dated.prices) : [prices];
  const modes = periods.flatMap((usual) => variants.map((mode) => ({ ...usual, ...mode.prices })));
  try {
    for (const each of [...periods, ...modes]) todaysPrices({ prices: each });
    return todaysPrices({ prices, price_variants: variants }).input_mtok !== undefined;
  } catch {
    return false;
  }
}

function todaysPrices(listed: Pick<ModelInfo, 'prices' | 'price_variants'>): ModelPrice {
  const models = [{ id: 'any', match: { equals: 'any' }, ...listed }];
  const provider = { id: 'any', name: 'any', api_pattern: '', models };
  return calcPrice({}, 'any', { provider })!.model_price;
}
