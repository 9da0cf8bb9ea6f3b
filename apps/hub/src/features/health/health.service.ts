import { Injectable } from '@nestjs/common';
import { getHealth } from '#features/health';
import { Health, PROTOCOL_VERSION, VERSION } from '#protocol';
import { Dispatcher } from '../../core/dispatch/dispatcher.service.js';
import { Serves } from '../../core/http/serves.js';
import { StoreWatch } from '../../core/store/store-watch.js';

@Injectable()
export class HealthService {
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly store: StoreWatch,
  ) {}

  @Serves(getHealth)
  async health(): Promise<Health> {
    const queue = await this.dispatcher.health();
    const { isDamaged } = this.store;
    return {
      status: queue.state === 'up' && !isDamaged ? 'ok' : 'degraded',
      version: VERSION,
      protocol: PROTOCOL_VERSION,
      queue,
      store: isDamaged ? 'damaged' : undefined,
    };
  }
}
