import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';
import type { Person } from '../access/caller.js';
import { Directory } from './directory.service.js';

export interface Mark {
  pinned?: boolean;
  hidden?: boolean;
}

/** Names, which everybody sees, and each person's own pins and hidden sessions. */
@Injectable()
export class Marks {
  constructor(
    private readonly database: Database,
    private readonly directory: Directory,
  ) {
    for (const { session, name } of database.all<{ session: string; name: string }>(
      'SELECT * FROM session_names',
    )) {
      directory.rename(session, name);
    }
    // They are about the work that a worker does, so they follow it through `/clear`.
    directory.on('moved', (from, to) => {
      database.run('UPDATE OR IGNORE session_marks SET session = ? WHERE session = ?', to, from);
      const name = database.get<{ name: string }>(
        'SELECT name FROM session_names WHERE session = ?',
        from,
      )?.name;
      if (name) this.rename(to, name);
    });
  }

  rename(session: string, name: string): void {
    if (name)
      this.database.run('INSERT OR REPLACE INTO session_names VALUES (?, ?)', session, name);
    else this.database.run('DELETE FROM session_names WHERE session = ?', session);
    this.directory.rename(session, name);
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

  set(person: Person, session: string, changes: Mark): void {
    const former = this.of(person).get(session);
    this.database.run(
      'INSERT OR REPLACE INTO session_marks VALUES (?, ?, ?, ?)',
      person.id,
      session,
      changes.pinned ?? former?.pinned ?? false,
      changes.hidden ?? former?.hidden ?? false,
    );
  }
}
