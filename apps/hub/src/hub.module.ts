import { Module, type DynamicModule } from '@nestjs/common';
import { ApiModule } from './core/http/api.module.js';
import { StoreModule } from './core/store/store.module.js';

@Module({})
export class HubModule {
  static with(opened: object[]): DynamicModule {
    return {
      module: HubModule,
      imports: [StoreModule.with(opened), ApiModule],
    };
  }
}
