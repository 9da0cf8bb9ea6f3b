import type { Settings } from '#config';
import { TOKEN_USES, type Cost, type LocalSpending } from '#features/usage';
import type { Usage } from '#protocol';
import { plainName, rateFor, type Catalogue } from './catalogue.js';

/** These are tokens of one model on one day, with whatever else decides their price. */
export type Charge = Usage &
  Pick<LocalSpending, 'model' | 'day'> &
  Partial<Pick<LocalSpending, 'longerThan' | 'isFast' | 'hourCacheWrite'>>;

type OwnPrices = Settings['usage']['prices'];
/** They are in US dollars for a million tokens. */
type Rates = Partial<Usage> & { hourCacheWrite?: number };

/** Where no price is listed for a cache that lasts an hour, it is Anthropic's multiple of input. */
const HOUR_CACHE_FACTOR = 2;

/** Prices tokens by the settings, and otherwise by the catalogue as of the day on which they were spent. */
export class Prices {
  private readonly known = new Map<string, Rates>();
  private readonly own: Map<string, OwnPrices[string]>;

  constructor(
    private readonly catalogue: Catalogue,
    own: OwnPrices,
  ) {
    this.own = new Map(Object.entries(own).map(([name, price]) => [settingFor(name), price]));
  }

  get date(): string {
    return this.catalogue.date;
  }

  /** `recorded` is what the agent itself says. */
  windowOf(model: string, recorded: number | undefined): number | undefined {
    return (
      this.own.get(settingFor(model))?.window ?? recorded ?? this.catalogue.find(model)?.window
    );
  }

  costOf(charge: Charge): Cost {
    const { model, day, longerThan, isFast, hourCacheWrite = 0 } = charge;
    const key = `${model} ${day} ${longerThan} ${isFast}`;
    let rates = this.known.get(key);
    if (!rates) this.known.set(key, (rates = this.ratesFor(charge)));
    const cost: Cost = { unpriced: 0 };
    const add = (tokens: number, rate: number | undefined): void => {
      if (rate === undefined) cost.unpriced += tokens;
      else cost.usd = (cost.usd ?? 0) + (tokens * rate) / 1e6;
    };
    for (const use of TOKEN_USES)
      add(charge[use] - (use === 'cacheWrite' ? hourCacheWrite : 0), rates[use]);
    add(hourCacheWrite, rates.hourCacheWrite);
    return cost;
  }

  private ratesFor(charge: Charge): Rates {
    const listed = this.listedRatesFor(charge);
    const own = this.own.get(settingFor(charge.model));
    return {
      input: own?.input ?? listed.input,
      output: own?.output ?? listed.output,
      cacheRead: own?.cache_read ?? listed.cacheRead,
      cacheWrite: own?.cache_write ?? listed.cacheWrite,
      hourCacheWrite: own?.cache_write_1h ?? own?.cache_write ?? listed.hourCacheWrite,
    };
  }

  private listedRatesFor({ model, day, longerThan = 0, isFast }: Charge): Rates {
    const listing = this.catalogue.find(model);
    if (!listing) return {};
    const prices = listing.pricesAt(new Date(`${day}T12:00:00Z`));
    const rate = (name: string): number | undefined => {
      const usual = rateFor(prices[`${name}_mtok`], longerThan);
      return usual && usual * (isFast ? listing.fastFactor : 1);
    };
    // In the catalogue, a cache that has no price of its own is charged as input.
    const input = rate('input');
    return {
      input,
      output: rate('output'),
      cacheRead: rate('cache_read') ?? input,
      cacheWrite: rate('cache_write') ?? input,
      hourCacheWrite: rate('cache_write_1h') ?? (input && input * HOUR_CACHE_FACTOR),
    };
  }
}

/** Dots become dashes, so that the name can be part of a dotted key. */
function settingFor(model: string): string {
  return plainName(model).replaceAll('.', '-');
}
