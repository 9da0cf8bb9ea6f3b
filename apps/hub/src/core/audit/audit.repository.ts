import { Injectable } from '@nestjs/common';
import type { AuditRecord } from '#protocol';
import { Database } from '#sqlite';

/** An actor is the person who did something, with the way in that they used. */
export interface Actor {
  readonly person: { readonly name: string };
  readonly via: string;
  /** If this is set, the audit records it in place of `via`. */
  readonly source?: string;
}

export interface AuditQuery {
  person?: string;
  host?: string;
  session?: string;
  event?: string;
  before?: number;
  last: number;
}

@Injectable()
export class Audit {
  constructor(private readonly database: Database) {}

  /** Call this inside the transaction that makes the change, so that neither exists without the other. */
  record(
    { person, via, source = via }: Actor,
    event: string,
    { host, session, ...detail }: { host?: string; session?: string; [more: string]: unknown },
  ): void {
    this.database.run(
      'INSERT INTO audit (at, person, via, event, host, session, detail) VALUES (?, ?, ?, ?, ?, ?, ?)',
      Date.now(),
      person.name,
      source,
      event,
      host,
      session,
      JSON.stringify(detail),
    );
  }

  /** The oldest comes first. `hosts` limits the records to those hosts, without earlier ones of the same names. */
  find(query: AuditQuery, hosts?: ReadonlySet<string>): AuditRecord[] {
    const rows = this.database.all<Omit<AuditRecord, 'detail'> & { detail: string }>(
      `SELECT * FROM audit
       WHERE id < ?1 AND (?2 IS NULL OR person = ?2) AND (?3 IS NULL OR host = ?3)
         AND (?4 IS NULL OR instr(session, ?4) > 0)
         AND (?7 IS NULL OR event = ?7)
         AND (?5 IS NULL OR host IN (SELECT value FROM json_each(?5))
           AND id > (SELECT audit_after FROM hosts WHERE name = host))
       ORDER BY id DESC LIMIT ?6`,
      query.before ?? Number.MAX_SAFE_INTEGER,
      query.person,
      query.host,
      query.session,
      hosts && JSON.stringify([...hosts]),
      query.last,
      query.event,
    );
    return rows
      .reverse()
      .map((row) => ({ ...row, detail: JSON.parse(row.detail) as AuditRecord['detail'] }));
  }
}
