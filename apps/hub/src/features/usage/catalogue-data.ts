import { calcPrice, type Provider } from '@pydantic/genai-prices';
import { z } from 'zod';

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
const Model = z.object({
  id: z.string(),
  match: z.looseObject({}),
  context_window: z.int().positive().optional(),
  prices: z.union([z.array(Dated).min(1), Prices]),
  price_variants: z.array(Dated.extend({ when: z.record(z.string(), z.string()) })).optional(),
});
const Providers = z.array(z.object({ id: z.string(), models: z.array(z.unknown()) }));

/** Reads genai-prices' `data.json`, without the models that it cannot price. Throws if none is left. */
export function providersIn(data: unknown): Provider[] {
  const providers = Providers.parse(data).map(({ id, models }) => {
    const provider = { id, name: id, api_pattern: '' };
    const read = models.flatMap((each) => Model.safeParse(each).data ?? []) as Provider['models'];
    return {
      ...provider,
      models: read.filter((model) => isUsable({ ...provider, models: [model] })),
    };
  });
  if (providers.every(({ models }) => models.length === 0)) throw new Error('It has no model.');
  return providers;
}

function isUsable(provider: Provider): boolean {
  const [model] = provider.models as [Provider['models'][number]];
  try {
    // The first call tries its rule for names, and the second its prices.
    calcPrice({}, '', { provider });
    const named = { ...provider, models: [{ ...model, match: { equals: 'any' } }] };
    return calcPrice({}, 'any', { provider: named })?.model_price.input_mtok !== undefined;
  } catch {
    return false;
  }
}
