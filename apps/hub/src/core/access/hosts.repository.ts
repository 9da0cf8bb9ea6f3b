import { Injectable } from '@nestjs/common';
import { Database } from '#sqlite';
import type { Person } from './caller.js';

export interface EnrolledHost {
  readonly name: string;
  readonly owner: string;
  /** This is absent while the host is only invited. */
  readonly joinedAt?: number;
}

@Injectable()
export class HostRecords {
  constructor(private readonly database: Database) {}

  all(): EnrolledHost[] {
    return this.database.all<EnrolledHost>(
      `SELECT hosts.name, people.name AS owner, joined_at AS joinedAt
       FROM hosts JOIN people ON people.id = owner_id ORDER BY hosts.name`,
    );
  }

  /** Adds the host, or gives the one of that name this owner. */
  put(host: string, owner: Person): void {
    this.database.run(
      `INSERT INTO hosts (name, owner_id, audit_after) VALUES (?1, ?2, (SELECT max(id) FROM audit))
       ON CONFLICT DO UPDATE SET owner_id = ?2`,
      host,
      owner.id,
    );
  }

  markJoined(host: string): void {
    this.database.run('UPDATE hosts SET joined_at = ? WHERE name = ?', Date.now(), host);
  }

  remove(host: string): void {
    this.database.run('DELETE FROM hosts WHERE name = ?', host);
  }
}
