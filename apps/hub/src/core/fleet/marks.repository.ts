import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';
import type { Person } from '../access/caller.js';

export interface Mark {
  pinned?: boolean;
  hidden?: boolean;
}

@Injectable()
export class MarkRecords {
  constructor(private readonly database: Database) {}

  names(): { session: string; name: string }[] {
    return this.database.all('SELECT * FROM session_names');
  }

  nameOf(session: string): string | undefined {
    const sql = 'SELECT name FROM session_names WHERE session = ?';
    return this.database.get<{ name: string }>(sql, session)?.name;
  }

  setName(session: string, name: string): void {
    if (name)
      this.database.run('INSERT OR REPLACE INTO session_names VALUES (?, ?)', session, name);
    else this.database.run('DELETE FROM session_names WHERE session = ?', session);
  }

  of({ id }: Person): Map<string, Mark> {
    const rows = this.database.all<{ session: string; pinned: number; hidden: number }>(
      'SELECT session, pinned, hidden FROM session_marks WHERE person_id = ? AND (pinned OR hidden)',
      id,
    );
    return new Map(
      rows.map(({ session, pinned, hidden }) => [
        session,
        { pinned: !!pinned || undefined, hidden: !!hidden || undefined },
      ]),
    );
  }

  set({ id }: Person, session: string, { pinned, hidden }: Mark): void {
    const sql = `INSERT INTO session_marks VALUES (?1, ?2, coalesce(?3, 0), coalesce(?4, 0))
                 ON CONFLICT DO UPDATE SET pinned = coalesce(?3, pinned), hidden = coalesce(?4, hidden)`;
    this.database.run(sql, id, session, pinned, hidden);
  }

  move(from: string, to: string): void {
    this.database.run('UPDATE OR IGNORE session_marks SET session = ? WHERE session = ?', to, from);
  }
}
