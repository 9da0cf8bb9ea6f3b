import {
  calcPrice,
  findProvider,
  waitForUpdate,
  type ModelInfo,
  type ModelPrice,
  type Provider,
} from '@pydantic/genai-prices';
import { ADDED_MODELS, FAST_MODE_FACTORS } from './price-additions.js';

export { REMOTE_DATA_JSON_URL as CATALOGUE_URL } from '@pydantic/genai-prices';

/** The installed version of `@pydantic/genai-prices` was released on this day. */
export const SHIPPED_ON = '2026-10-15';

/** This is what a catalogue says of one model. */
export interface Listing {
  readonly window?: number;
  /** Its fast mode costs this many times as much. */
  readonly fastFactor: number;
  pricesAt(time: Date): ModelPrice;
}

/** These makers are asked when a model's name gives no provider away. */
const OTHER_MAKERS = ['zai', 'zhipuai', 'moonshotai', 'minimax'];
const RESELLER = 'openrouter';

/** Finds models in the data of genai-prices. The first edition that has a model gives its prices. */
export class Catalogue {
  private readonly found = new Map<string, Listing | undefined>();

  private constructor(
    readonly date: string,
    private readonly editions: Provider[][],
  ) {}

  static async shipped(): Promise<Catalogue> {
    return new Catalogue(SHIPPED_ON, [(await waitForUpdate())!, ADDED_MODELS]);
  }

  beneath(date: string, providers: Provider[]): Catalogue {
    return new Catalogue(date, [providers, ...this.editions]);
  }

  find(model: string): Listing | undefined {
    if (!this.found.has(model))
      this.found.set(
        model,
        firstOf(this.editions, (providers) => listingIn(providers, model)),
      );
    return this.found.get(model);
  }
}

/** Without its provider, region, version or date. */
export function plainName(model: string): string {
  return model
    .toLowerCase()
    .replace(/\[1m\]$/, '')
    .replace(/^.*\//, '')
    .replace(/^([\w-]+\.)?(anthropic|openai)\./, '')
    .replace(/@.*$/, '')
    .replace(/^(claude.*?)-v\d+(:\d+)?$/, '$1')
    .replace(/-20\d\d-?\d\d-?\d\d$/, '');
}

function listingIn(providers: Provider[], model: string): Listing | undefined {
  const [given, plain] = [model.toLowerCase().replace(/\[1m\]$/, ''), plainName(model)];
  const unprefixed = given.replace(/^.*\//, '');
  const resold = providers
    .find(({ id }) => id === RESELLER)
    ?.models.find(({ id }) => id.endsWith(`/${plain}`));
  const maker = findProvider({ modelId: plain })?.id;
  const guesses: [provider: string | undefined, name: string | undefined][] = [
    // Bedrock charges more in a single region.
    [/(^|\.)(anthropic|openai)\./.test(unprefixed) ? 'aws' : undefined, unprefixed],
    [maker, unprefixed],
    [maker, plain],
    ...OTHER_MAKERS.map((id): [string, string] => [id, plain]),
    [RESELLER, resold?.id],
  ];
  return firstOf(guesses, ([id, name]) => {
    const provider = providers.find((each) => each.id === id);
    return provider && name ? listingOf(provider, name) : undefined;
  });
}

function listingOf(whole: Provider, name: string): Listing | undefined {
  const own = { ...whole, fallback_model_providers: [] };
  const model = calcPrice({}, name, { provider: own })?.model;
  if (!model || isLaterVersion(plainName(name), model)) return undefined;
  const provider = { ...own, models: [model] };
  const pricesAt = (timestamp: Date, priceContext = {}): ModelPrice =>
    calcPrice({}, name, { provider, timestamp, priceContext })!.model_price;
  // The catalogue dates a fast mode from when it learnt of it, so today's factor holds for any day.
  const [usual, fast] = [{}, { service_tier: 'priority', speed: 'fast' }].map((context) =>
    rateFor(pricesAt(new Date(), context).input_mtok, 0),
  );
  const listed = usual && fast && fast > usual ? fast / usual : undefined;
  const fastFactor = listed ?? FAST_MODE_FACTORS.get(plainName(name)) ?? 1;
  return { window: model.context_window, fastFactor, pricesAt };
}

/** The catalogue matches some names by their start, which would price a new model as its predecessor. */
function isLaterVersion(name: string, { id, match }: ModelInfo): boolean {
  if (JSON.stringify(match).toLowerCase().includes(name)) return false;
  const listed = plainName(id);
  return name.startsWith(listed) && /^[-.]?\d\d?(-|$)/.test(name.slice(listed.length));
}

/** A request that is longer than a tier's start is charged at that tier for all its tokens. */
export function rateFor(price: ModelPrice[string], longerThan: number): number | undefined {
  if (typeof price !== 'object') return price;
  const reached = price.tiers.filter(({ start }) => start <= longerThan);
  return reached.sort((a, b) => b.start - a.start)[0]?.price ?? price.base;
}

function firstOf<Item, Result>(
  items: Item[],
  look: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const result = look(item);
    if (result !== undefined) return result;
  }
  return undefined;
}
