import { EventEmitter } from 'node:events';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { LiveSettings } from '#config';
import { Database } from '#sqlite';
import { log } from '../log.js';
import { deleteOldRecords } from './retention.repository.js';

const DAY_MS = 86_400_000;

/** Forgets what is finished and old. The audit is kept for good. A feature prunes its own tables. */
@Injectable()
export class Retention
  extends EventEmitter<{ pruning: [before: number] }>
  implements OnModuleInit, OnModuleDestroy
{
  private readonly daily = setInterval(() => this.onModuleInit(), DAY_MS).unref();

  constructor(
    private readonly database: Database,
    private readonly settings: LiveSettings,
  ) {
    super();
  }

  onModuleInit(): void {
    log.guard('Removing old records', () => this.database.transaction(() => this.prune()));
  }

  onModuleDestroy(): void {
    clearInterval(this.daily);
  }

  private prune(): void {
    const before = Date.now() - this.settings.current.hub.retention_days * DAY_MS;
    deleteOldRecords(this.database, before);
    this.emit('pruning', before);
  }
}
