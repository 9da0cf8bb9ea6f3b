import { Module, type DynamicModule } from '@nestjs/common';
import { LiveSettings } from '#config';
import { Database } from '#sqlite';
import { Codes } from './codes.js';

/** Offers every module the database and the settings, which are opened before Nest starts. */
@Module({})
export class StoreModule {
  static with(database: Database, settings: LiveSettings): DynamicModule {
    return {
      module: StoreModule,
      global: true,
      providers: [
        { provide: Database, useValue: database },
        { provide: LiveSettings, useValue: settings },
        Codes,
      ],
      exports: [Database, LiveSettings, Codes],
    };
  }
}
