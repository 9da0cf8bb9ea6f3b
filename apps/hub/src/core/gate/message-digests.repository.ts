import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';

/** A short start is common to many messages, and a few of their sessions are enough to show that. */
const MOST_SESSIONS = 50;

/** Keeps digests of the hub's IM messages and of parts of them, with the sessions that they were about. */
@Injectable()
export class MessageDigests {
  constructor(private readonly database: Database) {}

  add(digests: string[], sessions: string[]): void {
    this.database.run(
      `INSERT OR REPLACE INTO message_digests
       SELECT digests.value, sessions.value, ? FROM json_each(?) digests, json_each(?) sessions`,
      Date.now(),
      JSON.stringify(digests),
      JSON.stringify(sessions),
    );
  }

  sessionsOf(digest: string): string[] {
    const sql = `SELECT session FROM message_digests WHERE digest = ? LIMIT ${MOST_SESSIONS}`;
    return this.database.all<{ session: string }>(sql, digest).map(({ session }) => session);
  }
}
