import { Injectable } from '@nestjs/common';
import { Database, type Value } from '#sqlite';

/** A confirmed authority to act without asking each time. It is stored only while it is in force. */
export interface Grant {
  readonly code: string;
  readonly kind: string;
  readonly holderId: number;
  /** The audit needs the holder's name even when the grant ends because they were removed. */
  readonly holder: string;
  /** The token that the grant was confirmed with. */
  readonly tokenId?: string;
  readonly hosts: string[];
  /** A grant about one worker has both this and `worker`. */
  readonly session?: string;
  readonly worker?: string;
  /** Without this, the grant lasts until something else ends it. */
  readonly endsAt?: number;
  /** It was confirmed in this conversation. */
  readonly replyTo?: string;
  /** Its kind keeps here whatever else says how far it reaches. */
  readonly scope?: Readonly<Record<string, string | number>>;
  /** The grant came from a backup, and may have been revoked after that was taken. */
  readonly wasRestored?: boolean;
}

@Injectable()
export class GrantRecords {
  constructor(private readonly database: Database) {}

  put(grant: Grant): void {
    const { code, kind, holderId, holder, tokenId, hosts, session, worker, endsAt } = grant;
    this.database.run(
      'INSERT OR REPLACE INTO grants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?)',
      code,
      kind,
      holderId,
      holder,
      tokenId,
      JSON.stringify(hosts),
      session,
      worker,
      endsAt,
      grant.replyTo,
      grant.scope && JSON.stringify(grant.scope),
    );
  }

  remove(code: string): void {
    this.database.run('DELETE FROM grants WHERE code = ?', code);
  }

  find(code: string): Grant | undefined {
    return this.select('code = ?', code)[0];
  }

  all(): Grant[] {
    return this.select('true');
  }

  about(session: string): Grant[] {
    return this.select('session = ?', session);
  }

  inChat(kind: string, holderId: number, conversation: string): Grant[] {
    return this.select('holder_id = ? AND reply_to = ? AND kind = ?', holderId, conversation, kind);
  }

  overdue(now: number): Grant[] {
    return this.select('ends_at <= ?', now);
  }

  private select(condition: string, ...values: Value[]): Grant[] {
    return this.database
      .all<Omit<Grant, 'hosts' | 'scope'> & { hosts: string; scope?: string }>(
        `SELECT code, kind, holder_id AS holderId, holder, token_id AS tokenId, hosts, session, worker,
                ends_at AS endsAt, was_restored AS wasRestored, reply_to AS replyTo, scope
         FROM grants WHERE ${condition}`,
        ...values,
      )
      .map((row) => ({
        ...row,
        hosts: JSON.parse(row.hosts) as string[],
        scope: row.scope === undefined ? undefined : (JSON.parse(row.scope) as Grant['scope']),
        wasRestored: !!row.wasRestored,
      }));
  }
}
