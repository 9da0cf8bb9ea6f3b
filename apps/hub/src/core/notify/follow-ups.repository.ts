import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';
import type { Chat } from './outbox.repository.js';

const CHAT = 'person_id AS personId, conversation';

/** Each row is a chat that waits for the reply to one turn of a session. */
@Injectable()
export class FollowUpRecords {
  constructor(private readonly database: Database) {}

  add(session: string, turn: string, { personId, conversation }: Chat): void {
    const sql = 'INSERT OR IGNORE INTO follow_ups SELECT ?, ?, id, ? FROM people WHERE id = ?';
    this.database.run(sql, session, turn, conversation, personId);
  }

  sessions(): string[] {
    const sql = 'SELECT session FROM follow_ups';
    return this.database.all<{ session: string }>(sql).map(({ session }) => session);
  }

  turnsOf(session: string): string[] {
    const sql = 'SELECT DISTINCT turn FROM follow_ups WHERE session = ?';
    return this.database.all<{ turn: string }>(sql, session).map(({ turn }) => turn);
  }

  chatsOf(session: string): Chat[] {
    return this.database.all(`SELECT DISTINCT ${CHAT} FROM follow_ups WHERE session = ?`, session);
  }

  remove(session: string, turn: string): Chat[] {
    const sql = `DELETE FROM follow_ups WHERE session = ? AND turn = ? RETURNING ${CHAT}`;
    return this.database.all(sql, session, turn);
  }
}
