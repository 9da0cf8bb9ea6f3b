import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import type { Phrase } from '#protocol';
import { Database } from '#sqlite';

/** Put into words only when it is delivered, in the language of that conversation. */
export interface Notice {
  readonly phrases: Phrase[];
  /** A worker's words, which the phrases introduce. */
  readonly quote?: string;
  readonly closing?: Phrase[];
  /** The person must still reach this host when the notice is delivered. */
  readonly host?: string;
}

export interface Address {
  readonly personId: number;
  /** Without one, the notice goes to whichever chat the person uses next. */
  readonly conversation?: string;
}

/** What people have yet to be told. A notice stays until it has been handed over. */
@Injectable()
export class Outbox extends EventEmitter<{ added: [Address] }> {
  constructor(private readonly database: Database) {
    super();
    this.setMaxListeners(0);
  }

  add(address: Address, notice: Notice, proposalId?: string): void {
    this.database.run(
      `INSERT INTO outbox (person_id, conversation, proposal_id, notice, created_at)
       SELECT id, ?, ?, ?, ? FROM people WHERE id = ?`,
      address.conversation,
      proposalId,
      JSON.stringify(notice),
      Date.now(),
      address.personId,
    );
    this.database.afterCommit(() => this.emit('added', address));
  }

  /** Oldest first. */
  waiting({ personId, conversation }: Required<Address>): (Notice & { id: number })[] {
    return this.database
      .all<{ id: number; notice: string }>(
        `SELECT id, notice FROM outbox
         WHERE person_id = ? AND (conversation = ? OR conversation IS NULL) ORDER BY id`,
        personId,
        conversation,
      )
      .map(({ id, notice }) => ({ id, ...(JSON.parse(notice) as Notice) }));
  }

  remove(ids: number[]): void {
    if (ids.length === 0) return;
    const sql = 'DELETE FROM outbox WHERE id IN (SELECT value FROM json_each(?))';
    this.database.run(sql, JSON.stringify(ids));
  }

  /** For an author who has fetched the results, and need not hear them again in some chat. */
  removeResults(personId: number, proposalId: string): void {
    const sql =
      'DELETE FROM outbox WHERE person_id = ? AND proposal_id = ? AND conversation IS NULL';
    this.database.run(sql, personId, proposalId);
  }
}
