import { Module, type DynamicModule } from '@nestjs/common';
import { Codes } from './codes.repository.js';
import { Retention } from './retention.service.js';

/** Offers every module what is opened before Nest starts, such as the database, each by its class. */
@Module({})
export class StoreModule {
  static with(opened: object[]): DynamicModule {
    const providers = [
      ...opened.map((useValue) => ({ provide: useValue.constructor, useValue })),
      Codes,
      Retention,
    ];
    return {
      module: StoreModule,
      global: true,
      providers,
      exports: providers,
    };
  }
}
