import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import type { PersonInfo } from '#protocol';
import { Database } from '#sqlite';
import { Audit, type Actor } from '../audit/audit.repository.js';
import { randomCode } from '../store/codes.repository.js';
import { AccessEvents } from './access.events.js';
import { AuthRateLimiter } from './auth-rate-limiter.service.js';
import type { Caller, Person } from './caller.js';
import { People } from './people.repository.js';
import { isSharedSender } from './shared-senders.js';
import { Tokens } from './tokens.repository.js';

const CODE_LIFETIME_MS = 15 * 60_000;
const CODE_LENGTH = 10;

/** Links IM senders, each written `platform:sender`, to people. */
@Injectable()
export class Links {
  constructor(
    private readonly database: Database,
    private readonly people: People,
    private readonly tokens: Tokens,
    private readonly audit: Audit,
    private readonly events: AccessEvents,
    private readonly rateLimiter: AuthRateLimiter,
  ) {}

  link(caller: Caller, name: string, sender: string): PersonInfo {
    const person = this.people.named(name);
    this.database.transaction(() => this.add(caller, person, normalised(sender)));
    return this.people.info(person);
  }

  unlink(caller: Caller, name: string, sender: string): PersonInfo {
    const person = this.people.named(name);
    this.database.transaction(() => {
      if (!this.people.unlink(person, normalised(sender))) {
        throw new Refusal('link-unknown', { name, sender });
      }
      this.audit.record(caller, 'person.unlinked', { name, sender });
    });
    this.events.emit('changed');
    return this.people.info(person);
  }

  createCode(caller: Caller, name: string): { code: string; expiresAt: number } {
    const [code, expiresAt] = [randomCode(CODE_LENGTH), Date.now() + CODE_LIFETIME_MS];
    this.database.transaction(() => {
      this.tokens.issue({ kind: 'link', personId: this.people.named(name).id, expiresAt }, code);
      this.audit.record(caller, 'person.link-code', { name });
    });
    return { code, expiresAt };
  }

  redeem(code: string, sender: string, via: string): Person {
    const token = this.rateLimiter.linkCode(sender, () => this.tokens.find(code));
    const person = token?.kind === 'link' ? this.people.byId(token.personId!) : undefined;
    if (!token || !person) throw new Refusal('link-code-invalid');
    this.database.transaction(() => {
      this.tokens.remove(token.id);
      this.add({ person, via }, person, sender);
    });
    return person;
  }

  private add(actor: Actor, person: Person, sender: string): void {
    if (isSharedSender(sender)) throw new Refusal('sender-not-a-person', { sender });
    const holder = this.people.bySender(sender);
    if (holder && holder.id !== person.id) {
      throw new Refusal('sender-taken', { sender, name: holder.name });
    }
    this.people.link(person, sender);
    this.audit.record(actor, 'person.linked', { name: person.name, sender });
  }
}

/** A platform's name is in lower case, but a sender's id may depend on its case. */
function normalised(sender: string): string {
  return sender.replace(/^[^:]*/, (platform) => platform.toLowerCase());
}
