import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';

interface AnsweredConsult {
  at: number;
  person: string;
  session: string;
  usage: string;
  model?: string;
}

@Injectable()
export class ConsultUsage {
  constructor(private readonly database: Database) {}

  /** A consult's fork leaves no transcript, so the audit is the only record of what it spent. */
  since(since: number): AnsweredConsult[] {
    return this.database.all(
      `SELECT at, person, session, detail -> 'usage' AS usage, detail ->> 'model' AS model
       FROM audit WHERE event = 'consult.answered' AND at >= ?`,
      since,
    );
  }
}
