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
  /** The grant came from a backup, and may have been revoked after that was taken. */
  readonly wasRestored?: boolean;
}

@Injectable()
export class GrantRecords {
  constructor(private readonly database: Database) {}

  put({ code, kind, holderId, holder, tokenId, hosts, session, worker, endsAt }: Grant): void {
    this.database.run(
      'INSERT OR REPLACE INTO grants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0)',
      code,
      kind,
      holderId,
      holder,
      tokenId,
      JSON.stringify(hosts),
      session,
      worker,
      endsAt,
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

  overdue(now: number): Grant[] {
    return this.select('ends_at <= ?', now);
  }

  private select(condition: string, ...values: Value[]): Grant[] {
    return this.database
      .all<Omit<Grant, 'hosts'> & { hosts: string }>(
        `SELECT code, kind, holder_id AS holderId, holder, token_id AS tokenId, hosts, session, worker,
                ends_at AS endsAt, was_restored AS wasRestored
         FROM grants WHERE ${condition}`,
        ...values,
      )
      .map((row) => ({
        ...row,
        hosts: JSON.parse(row.hosts) as string[],
        wasRestored: !!row.wasRestored,
      }));
  }
}
