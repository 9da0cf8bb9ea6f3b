import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';

/** A row is a person's latest message to a session, which did not arrive. */
@Injectable()
export class UndeliveredRecords {
  constructor(private readonly database: Database) {}

  /** `turn` is the session's latest when the message failed. */
  put(session: string, personId: number, proposalId: string, turn = ''): void {
    const sql = 'INSERT OR REPLACE INTO undelivered VALUES (?, ?, ?, ?)';
    this.database.run(sql, session, personId, proposalId, turn);
  }

  remove(session: string, personId: number): void {
    const sql = 'DELETE FROM undelivered WHERE session = ? AND person_id = ?';
    this.database.run(sql, session, personId);
  }

  /** It gives the message's proposal, unless the session has had a prompt since. */
  proposalOf(session: string, personId: number, turn = ''): string | undefined {
    const sql =
      'SELECT proposal_id AS id FROM undelivered WHERE session = ? AND person_id = ? AND turn = ?';
    return this.database.get<{ id: string }>(sql, session, personId, turn)?.id;
  }
}
