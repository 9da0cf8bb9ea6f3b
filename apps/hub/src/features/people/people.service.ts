import { Injectable } from '@nestjs/common';
import {
  addPerson,
  changePerson,
  createLinkCode,
  getMe,
  linkSender,
  listPeople,
  removePerson,
  unlinkSender,
} from '#features/people';
import { Refusal } from '#phrases';
import type { InputOf, PersonInfo, ResultOf } from '#protocol';
import { Database } from '#sqlite';
import { knownTimeZone } from '#wording';
import { AccessEvents } from '../../core/access/access.events.js';
import type { Caller, Person } from '../../core/access/caller.js';
import { Endpoint } from '../../core/access/endpoint.js';
import { Links, normalisedSender } from '../../core/access/links.service.js';
import { People } from '../../core/access/people.repository.js';
import { Tokens } from '../../core/access/tokens.repository.js';
import { TokenService } from '../../core/access/tokens.service.js';
import { Audit } from '../../core/audit/audit.repository.js';
import { Handles } from '../../core/conductor/handles.js';
import { randomCode } from '../../core/store/codes.repository.js';

const CODE_LIFETIME_MS = 15 * 60_000;
const CODE_LENGTH = 10;

type GivenChanges = Omit<InputOf<typeof changePerson>, 'name'>;
type PersonChanges = Omit<GivenChanges, 'hosts'> & Partial<Pick<PersonInfo, 'hosts'>>;

/** Changes who is on the team, and what each person may do. */
@Injectable()
export class PeopleService {
  constructor(
    private readonly database: Database,
    private readonly people: People,
    private readonly links: Links,
    private readonly tokens: TokenService,
    private readonly audit: Audit,
    private readonly events: AccessEvents,
    private readonly endpoint: Endpoint,
    private readonly codes: Tokens,
  ) {}

  @Handles(getMe)
  me({ person }: Caller): PersonInfo {
    return this.people.info(person);
  }

  @Handles(listPeople)
  list(): PersonInfo[] {
    return this.people.all().map((person) => this.people.info(person));
  }

  @Handles(addPerson)
  add(
    caller: Caller,
    { name, links = [], ...given }: InputOf<typeof addPerson>,
  ): ResultOf<typeof addPerson> {
    const changes = withHostsRead(given);
    if (this.people.byName(name)) throw new Refusal('person-exists', { name });
    return this.database.transaction(() => {
      this.apply(this.people.insert(name, given.role), changes);
      this.audit.record(caller, 'person.added', { name, ...changes });
      for (const sender of links) this.link(caller, { name, sender });
      const { token } = this.tokens.create(caller, 'person', name);
      return { ...this.people.info(this.people.named(name)), token, url: this.endpoint.publicUrl };
    });
  }

  @Handles(changePerson)
  change(caller: Caller, { name, ...given }: InputOf<typeof changePerson>): PersonInfo {
    const changes = withHostsRead(given);
    this.database.transaction(() => {
      this.apply(this.people.named(name), changes);
      if (!this.people.all().some(({ role }) => role === 'admin')) throw new Refusal('last-admin');
      this.audit.record(caller, 'person.changed', { name, ...changes });
    });
    this.events.emit('changed');
    return this.people.info(this.people.named(name));
  }

  /** The removed person's hosts pass to the caller. */
  @Handles(removePerson)
  remove(caller: Caller, { name }: InputOf<typeof removePerson>): PersonInfo {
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

  @Handles(linkSender)
  link(caller: Caller, { name, sender }: InputOf<typeof linkSender>): PersonInfo {
    const person = this.people.named(name);
    this.database.transaction(() => this.links.add(caller, person, normalisedSender(sender)));
    return this.people.info(person);
  }

  @Handles(unlinkSender)
  unlink(caller: Caller, { name, sender }: InputOf<typeof unlinkSender>): PersonInfo {
    const person = this.people.named(name);
    this.database.transaction(() => {
      if (!this.people.unlink(person, normalisedSender(sender))) {
        throw new Refusal('link-unknown', { name, sender });
      }
      this.audit.record(caller, 'person.unlinked', { name, sender });
    });
    this.events.emit('changed');
    return this.people.info(person);
  }

  @Handles(createLinkCode)
  createCode(
    caller: Caller,
    { name }: InputOf<typeof createLinkCode>,
  ): ResultOf<typeof createLinkCode> {
    const [code, expiresAt] = [randomCode(CODE_LENGTH), Date.now() + CODE_LIFETIME_MS];
    this.database.transaction(() => {
      this.codes.issue({ kind: 'link', personId: this.people.named(name).id, expiresAt }, code);
      this.audit.record(caller, 'person.link-code', { name });
    });
    return { code, expiresAt };
  }

  private apply(person: Person, { role, hosts, language, timeZone }: PersonChanges): void {
    if (timeZone) this.people.setTimeZone(person, knownTimeZone(timeZone));
    if (role) this.people.setRole(person, role);
    if (hosts) this.people.setHostAccess(person, hosts);
    if (language) this.people.setLanguage(person, language === 'auto' ? undefined : language);
  }
}

function withHostsRead(given: GivenChanges): PersonChanges {
  return given.hosts?.includes('all') ? { ...given, hosts: 'all' } : given;
}
