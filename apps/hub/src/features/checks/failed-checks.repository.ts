import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';

export interface FailedCheck {
  readonly session: string;
  readonly host: string;
  /** The check was a step of the proposal with this code. */
  readonly code: string;
  /** That proposal was a use of the grant with this code, as a schedule's run is. */
  readonly grant?: string;
  /** This was the session's latest turn when the check ended. */
  readonly turn?: string;
  readonly text: string;
}

/** A row is a session whose latest check failed, and has not been dealt with. */
@Injectable()
export class FailedCheckRecords {
  constructor(private readonly database: Database) {}

  all(): FailedCheck[] {
    return this.database.all('SELECT * FROM failed_checks');
  }

  put({ session, host, code, grant, turn, text }: FailedCheck): void {
    const sql = 'INSERT OR REPLACE INTO failed_checks VALUES (?, ?, ?, ?, ?, ?)';
    this.database.run(sql, session, host, code, grant, turn, text);
  }

  remove(session: string): void {
    this.database.run('DELETE FROM failed_checks WHERE session = ?', session);
  }
}
