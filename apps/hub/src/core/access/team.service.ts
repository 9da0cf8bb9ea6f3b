import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import type { Language, PersonInfo, Role } from '#protocol';
import { Database } from '#sqlite';
import { knownTimeZone } from '#wording';
import { Audit } from '../audit/audit.repository.js';
import { AccessEvents } from './access.events.js';
import type { Caller, Person } from './caller.js';
import { Links } from './links.service.js';
import { People } from './people.repository.js';
import { TokenService } from './tokens.service.js';

export interface PersonChanges {
  role?: Role;
  hosts?: PersonInfo['hosts'];
  language?: Language | 'auto';
  timeZone?: string;
}

export interface NewPerson extends PersonChanges {
  name: string;
  role: Role;
  links?: string[];
}

/** Changes who is on the team, and what each person may do. */
@Injectable()
export class Team {
  constructor(
    private readonly database: Database,
    private readonly people: People,
    private readonly links: Links,
    private readonly tokens: TokenService,
    private readonly audit: Audit,
    private readonly events: AccessEvents,
  ) {}

  /** Gives the longest-standing admin. A new hub has none, so one is made with this name. */
  firstAdmin(name: string): Person {
    return (
      this.admins()[0] ??
      this.database.transaction(() => {
        const person = this.people.insert(name, 'admin');
        this.audit.record({ person, via: 'hub' }, 'person.added', { name, role: 'admin' });
        return person;
      })
    );
  }

  add(caller: Caller, { name, links = [], ...changes }: NewPerson): PersonInfo & { token: string } {
    if (this.people.byName(name)) throw new Refusal('person-exists', { name });
    return this.database.transaction(() => {
      this.apply(this.people.insert(name, changes.role), changes);
      this.audit.record(caller, 'person.added', { name, ...changes });
      for (const sender of links) this.links.link(caller, name, sender);
      const { token } = this.tokens.create(caller, 'person', name);
      return { ...this.people.info(this.people.named(name)), token };
    });
  }

  change(caller: Caller, name: string, changes: PersonChanges): PersonInfo {
    this.database.transaction(() => {
      this.apply(this.people.named(name), changes);
      if (this.admins().length === 0) throw new Refusal('last-admin');
      this.audit.record(caller, 'person.changed', { name, ...changes });
    });
    this.events.emit('changed');
    return this.people.info(this.people.named(name));
  }

  /** The removed person's hosts pass to the caller. */
  remove(caller: Caller, name: string): PersonInfo {
    if (name === caller.person.name) throw new Refusal('remove-self');
    const person = this.people.named(name);
    const info = this.people.info(person);
    this.database.transaction(() => {
      this.people.remove(person, caller.person);
      this.audit.record(caller, 'person.removed', { name });
    });
    this.events.emit('changed');
    return info;
  }

  private admins(): Person[] {
    return this.people.all().filter(({ role }) => role === 'admin');
  }

  private apply(person: Person, { role, hosts, language, timeZone }: PersonChanges): void {
    if (timeZone) this.people.setTimeZone(person, knownTimeZone(timeZone));
    if (role) this.people.setRole(person, role);
    if (hosts) this.people.setHostAccess(person, hosts);
    if (language) this.people.setLanguage(person, language === 'auto' ? undefined : language);
  }
}
