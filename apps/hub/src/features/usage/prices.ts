import type { Settings } from '#config';
import { TOKEN_USES, type Cost } from '#features/usage';
import type { Usage } from '#protocol';
import { PRICE_TABLE } from './price-table.js';

type Price = Partial<Usage> & { window?: number };

/** The built-in table, under whatever the settings say. A model is never priced as a similar one. */
export class Prices {
  private readonly known = new Map<string, Price>();
  private readonly overrides: Map<string, Settings['usage']['prices'][string]>;

  constructor({ prices }: Settings['usage']) {
    this.overrides = new Map(Object.entries(prices).map(([name, own]) => [plainName(name), own]));
  }

  windowOf(model: string): number | undefined {
    return this.of(model).window;
  }

  costOf(model: string, usage: Usage): Cost {
    const price = this.of(model);
    const cost: Cost = { unpriced: 0 };
    for (const use of TOKEN_USES) {
      const rate = price[use];
      if (rate === undefined) cost.unpriced += usage[use];
      else cost.usd = (cost.usd ?? 0) + (usage[use] * rate) / 1e6;
    }
    return cost;
  }

  private of(model: string): Price {
    let price = this.known.get(model);
    if (price) return price;
    const name = plainName(model);
    const [window, input, output, cacheRead, cacheWrite] = Object.hasOwn(PRICE_TABLE, name)
      ? PRICE_TABLE[name]!
      : [];
    const own = this.overrides.get(name);
    price = {
      window: own?.window ?? window,
      input: own?.input ?? input,
      output: own?.output ?? output,
      cacheRead: own?.cache_read ?? cacheRead,
      cacheWrite: own?.cache_write ?? cacheWrite,
    };
    this.known.set(model, price);
    return price;
  }
}

/** Without its provider, region or date. Dots become dashes, so that it can be part of a dotted key. */
export function plainName(model: string): string {
  return model
    .toLowerCase()
    .replace(/^.*\/|^(\w+\.)?anthropic\./, '')
    .replace(/([-@]\d{8})?(-v\d+(:\d+)?)?(\[1m\])?$/, (ending) =>
      /claude/i.test(model) ? '' : ending,
    )
    .replaceAll('.', '-');
}
