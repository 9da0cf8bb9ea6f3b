import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';

@Injectable()
export class StoreCounts {
  constructor(private readonly database: Database) {}

  actions(): { kind: string; state: string; count: number }[] {
    return this.database.all('SELECT kind, state, count(*) AS count FROM actions GROUP BY 1, 2');
  }

  waitingNotices(): number {
    return this.database.get<{ count: number }>('SELECT count(*) AS count FROM outbox')!.count;
  }
}
