import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';
import type { Chat } from './outbox.repository.js';

const CHAT = 'person_id AS personId, conversation';

/** Each row is a chat that follows one turn of a session, until another begins. */
@Injectable()
export class FollowUpRecords {
  constructor(private readonly database: Database) {}

  add(session: string, turn: string, { personId, conversation }: Chat): void {
    const sql =
      'INSERT OR IGNORE INTO follow_ups SELECT ?, ?, id, ?, NULL FROM people WHERE id = ?';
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

  /** These have not heard how their turn ended, or follow the one that is given. */
  chatsOf(session: string, turn: string | undefined): Chat[] {
    const sql = `SELECT DISTINCT ${CHAT} FROM follow_ups WHERE session = ? AND (heard IS NULL OR turn = ?)`;
    return this.database.all(sql, session, turn);
  }

  /** It gives the chats to which this ending is news. */
  noteHeard(session: string, turn: string, key: string, isOnlyFirst = false): Chat[] {
    const sql = `UPDATE follow_ups SET heard = ?3
                 WHERE session = ?1 AND turn = ?2 AND (heard IS NULL OR heard != ?3 AND NOT ?4) RETURNING ${CHAT}`;
    return this.database.all(sql, session, turn, key, isOnlyFirst);
  }

  remove(session: string, turn: string): void {
    this.database.run('DELETE FROM follow_ups WHERE session = ? AND turn = ?', session, turn);
  }
}
