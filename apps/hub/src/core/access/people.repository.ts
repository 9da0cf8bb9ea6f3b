import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import type { Language, PersonInfo, Role } from '#protocol';
import { Database } from '#sqlite';
import type { Person } from './caller.js';
import { isSharedSender } from './shared-senders.js';

interface PersonRow {
  id: number;
  name: string;
  role: Role;
  all_hosts: number;
  language?: Language;
  time_zone?: string;
}

@Injectable()
export class People {
  constructor(private readonly database: Database) {}

  byId(id: number): Person | undefined {
    return this.select('id = ?', id)[0];
  }

  byName(name: string): Person | undefined {
    return this.select('name = ?', name)[0];
  }

  named(name: string): Person {
    const person = this.byName(name);
    if (!person) throw new Refusal('person-unknown', { name });
    return person;
  }

  bySender(sender: string): Person | undefined {
    // A store may hold such a link from before it was refused.
    if (isSharedSender(sender)) return undefined;
    return this.select('id = (SELECT person_id FROM links WHERE sender = ?)', sender)[0];
  }

  /** The person who was added first comes first. */
  all(): Person[] {
    return this.select('true');
  }

  info({ id, name, role, language, timeZone, hosts }: Person): PersonInfo {
    return {
      name,
      role,
      language,
      timeZone,
      hosts: hosts
        ? this.column('SELECT host AS value FROM host_access WHERE person_id = ?', id)
        : 'all',
      links: this.column('SELECT sender AS value FROM links WHERE person_id = ?', id),
    };
  }

  insert(name: string, role: Role): Person {
    this.database.run('INSERT INTO people (name, role) VALUES (?, ?)', name, role);
    return this.named(name);
  }

  setRole({ id }: Person, role: Role): void {
    this.database.run('UPDATE people SET role = ? WHERE id = ?', role, id);
  }

  setLanguage({ id }: Person, language: Language | undefined): void {
    this.database.run('UPDATE people SET language = ? WHERE id = ?', language, id);
  }

  setTimeZone({ id }: Person, zone: string): void {
    this.database.run('UPDATE people SET time_zone = ? WHERE id = ?', zone, id);
  }

  setHostAccess({ id }: Person, hosts: PersonInfo['hosts']): void {
    this.database.run('UPDATE people SET all_hosts = ? WHERE id = ?', hosts === 'all', id);
    this.database.run('DELETE FROM host_access WHERE person_id = ?', id);
    for (const host of hosts === 'all' ? [] : new Set(hosts)) {
      const sql = 'INSERT INTO host_access SELECT ?, name FROM hosts WHERE name = ?';
      if (!this.database.run(sql, id, host)) throw new Refusal('host-unknown', { host });
    }
  }

  link({ id }: Person, sender: string): void {
    this.database.run('INSERT OR IGNORE INTO links VALUES (?, ?)', sender, id);
  }

  unlink({ id }: Person, sender: string): boolean {
    return (
      this.database.run('DELETE FROM links WHERE sender = ? AND person_id = ?', sender, id) > 0
    );
  }

  remove({ id }: Person, heir: Person): void {
    this.database.run('UPDATE hosts SET owner_id = ? WHERE owner_id = ?', heir.id, id);
    this.database.run('DELETE FROM people WHERE id = ?', id);
  }

  private select(condition: string, ...values: (string | number)[]): Person[] {
    return this.database
      .all<PersonRow>(`SELECT * FROM people WHERE ${condition} ORDER BY id`, ...values)
      .map(({ all_hosts, time_zone, ...person }) => ({
        ...person,
        timeZone: time_zone,
        hosts: all_hosts || person.role === 'admin' ? undefined : this.hostsOf(person.id),
      }));
  }

  private hostsOf(id: number): Set<string> {
    const sql = `SELECT host AS value FROM host_access WHERE person_id = ?1
                 UNION SELECT name FROM hosts WHERE owner_id = ?1`;
    return new Set(this.column(sql, id));
  }

  private column(sql: string, id: number): string[] {
    return this.database.all<{ value: string }>(sql, id).map(({ value }) => value);
  }
}
