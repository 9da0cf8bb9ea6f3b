import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';
import { Codes } from '../store/codes.repository.js';

/** A request's code is stored, so that it stays the same across restarts. */
@Injectable()
export class RequestCodes {
  constructor(
    private readonly database: Database,
    private readonly codes: Codes,
  ) {}

  sessionOf(code: string): string | undefined {
    const sql = 'SELECT session FROM requests WHERE code = ?';
    return this.database.get<{ session: string }>(sql, code)?.session;
  }

  findOrIssue(session: string, id: string): { code: string; since: number } {
    const sql = 'SELECT code, since FROM requests WHERE session = ? AND id = ?';
    return (
      this.database.get(sql, session, id) ??
      this.database.transaction(() => {
        const [code, since] = [this.codes.issue(), Date.now()];
        this.database.run('INSERT INTO requests VALUES (?, ?, ?, ?)', code, session, id, since);
        return { code, since };
      })
    );
  }
}
