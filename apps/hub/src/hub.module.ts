import { Module, type DynamicModule } from '@nestjs/common';
import type { LiveSettings } from '#config';
import type { Database } from '#sqlite';
import { ApiModule } from './api/api.module.js';
import { DispatchModule } from './dispatch/dispatch.module.js';
import { StoreModule } from './store/store.module.js';

@Module({})
export class HubModule {
  static with(database: Database, settings: LiveSettings): DynamicModule {
    return {
      module: HubModule,
      imports: [StoreModule.with(database, settings), ApiModule, DispatchModule],
    };
  }
}
