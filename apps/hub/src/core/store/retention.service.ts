import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { LiveSettings } from '#config';
import { Database } from '#sqlite';
import { log } from '../log.js';

const DAY_MS = 86_400_000;

/** Forgets what is finished and old. The audit record is kept for good. */
@Injectable()
export class Retention implements OnModuleInit, OnModuleDestroy {
  private readonly daily = setInterval(() => this.onModuleInit(), DAY_MS).unref();

  constructor(
    private readonly database: Database,
    private readonly settings: LiveSettings,
  ) {}

  onModuleInit(): void {
    log.guard('Removing old records', () => this.database.transaction(() => this.prune()));
  }

  onModuleDestroy(): void {
    clearInterval(this.daily);
  }

  private prune(): void {
    const before = Date.now() - this.settings.current.hub.retention_days * DAY_MS;
    const finished = `SELECT id FROM proposals WHERE created_at < ?1 AND state != 'pending'
      AND id NOT IN (SELECT proposal_id FROM actions WHERE state IN ('waiting', 'dispatched'))`;
    for (const rows of [
      `actions WHERE proposal_id IN (${finished})`,
      `proposals WHERE id IN (${finished})`,
      'outbox WHERE created_at < ?1',
      'schedule_runs WHERE at < ?1',
      `schedules WHERE state = 'finished' AND next_at < ?1`,
      'told WHERE at < ?1',
      'requests WHERE since < ?1',
      'tokens WHERE expires_at < ?1',
    ])
      this.database.run(`DELETE FROM ${rows}`, before);
  }
}
