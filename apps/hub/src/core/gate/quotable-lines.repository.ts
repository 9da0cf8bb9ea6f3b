import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';

/** Keeps how the hub's IM messages read from certain lines on, and which sessions they were about. */
@Injectable()
export class QuotableLines {
  constructor(private readonly database: Database) {}

  add(starts: string[], sessions: string[]): void {
    this.database.run(
      `INSERT OR REPLACE INTO quotable_lines
       SELECT starts.value, sessions.value, ? FROM json_each(?) starts, json_each(?) sessions`,
      Date.now(),
      JSON.stringify(starts),
      JSON.stringify(sessions),
    );
  }

  /** It gives two sessions at most, since a second is enough to know that there is no only one. */
  sessionsBeginning(text: string): string[] {
    const sql = `SELECT DISTINCT session FROM quotable_lines
      WHERE start >= ?1 AND start < ?1 || char(0x10ffff) LIMIT 2`;
    return this.database.all<{ session: string }>(sql, text).map(({ session }) => session);
  }

  /** It gives the record that sorts last before the text, if the text begins with all of it. */
  startOf(text: string): string | undefined {
    const sql = 'SELECT start FROM quotable_lines WHERE start < ? ORDER BY start DESC LIMIT 1';
    const start = this.database.get<{ start: string }>(sql, text)?.start;
    return start !== undefined && text.startsWith(start) ? start : undefined;
  }
}
