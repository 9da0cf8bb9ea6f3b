import { Injectable } from '@nestjs/common';
import { proxiedFetch } from '#client';
import { Home, LiveSettings, readState, writePrivate } from '#config';
import { refreshPrices, type RefreshedPrices } from '#features/usage';
import { Refusal } from '#phrases';
import { snippet } from '#text';
import type { Caller } from '../../core/access/caller.js';
import { Audit } from '../../core/audit/audit.repository.js';
import { Handles } from '../../core/conductor/handles.js';
import { log } from '../../core/log.js';
import type { Catalogue } from './catalogue.js';
import type { Prices } from './prices.js';

interface Download {
  date: string;
  providers: unknown;
}

/** The shipped catalogue is a megabyte of code, so it is loaded when a price is first needed. */
const pricing = (): Promise<typeof import('./pricing.js')> => import('./pricing.js');

const DOWNLOAD_MS = 20_000;
const MOST_BYTES = 20e6;

/** Holds the catalogue that was last downloaded, over the one that agentmesh ships with. */
@Injectable()
export class PriceList {
  private catalogue?: Promise<Catalogue>;

  constructor(
    private readonly home: Home,
    private readonly settings: LiveSettings,
    private readonly audit: Audit,
  ) {}

  async current(): Promise<Prices> {
    const { Prices } = await pricing();
    return new Prices(await (this.catalogue ??= this.stored()), this.settings.current.usage.prices);
  }

  @Handles(refreshPrices)
  async refresh(caller: Caller): Promise<RefreshedPrices> {
    const { Catalogue, CATALOGUE_URL, providersIn } = await pricing();
    const url = this.settings.current.usage.catalogue_url ?? CATALOGUE_URL;
    const from = new URL(url).host;
    const data = await download(url).catch((error: Error) => {
      if (error instanceof Refusal) throw error;
      const cause = snippet((error.cause as Error | undefined)?.message || error.message);
      throw new Refusal('prices-unreachable', { from, cause });
    });
    let providers;
    try {
      providers = providersIn(JSON.parse(data));
    } catch {
      throw new Refusal('prices-unreadable', { from });
    }
    const date = new Date().toISOString().slice(0, 10);
    await writePrivate(this.home.hub('prices.json'), JSON.stringify({ date, providers }));
    this.catalogue = Promise.resolve((await Catalogue.shipped()).beneath(date, providers));
    const models = providers.flatMap((provider) => provider.models).length;
    this.audit.record(caller, 'prices.refreshed', { from, models });
    return { date, models };
  }

  private async stored(): Promise<Catalogue> {
    const { Catalogue, providersIn } = await pricing();
    const [shipped, path] = [await Catalogue.shipped(), this.home.hub('prices.json')];
    try {
      const kept = readState<Download>(path);
      // An upgrade may have brought newer prices than those.
      if (kept && kept.date >= shipped.date)
        return shipped.beneath(kept.date, providersIn(kept.providers));
    } catch {
      log.warn(`${path} cannot be read. Run "agentmesh usage refresh" to get it again.`);
    }
    return shipped;
  }
}

async function download(url: string): Promise<string> {
  const response = await proxiedFetch(url, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    if ((bytes += chunk.length) > MOST_BYTES) throw new Error(`over ${MOST_BYTES / 1e6} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
