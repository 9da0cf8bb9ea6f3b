import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import { Database } from '#sqlite';
import { Audit, type Actor } from '../audit/audit.repository.js';
import { AuthRateLimiter } from './auth-rate-limiter.service.js';
import type { Person } from './caller.js';
import { People } from './people.repository.js';
import { isSharedSender } from './shared-senders.js';
import { Tokens } from './tokens.repository.js';

/** Links IM senders, each written `platform:sender`, to people. */
@Injectable()
export class Links {
  constructor(
    private readonly database: Database,
    private readonly people: People,
    private readonly tokens: Tokens,
    private readonly audit: Audit,
    private readonly rateLimiter: AuthRateLimiter,
  ) {}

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

  add(actor: Actor, person: Person, sender: string): void {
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
export function normalisedSender(sender: string): string {
  return sender.replace(/^[^:]*/, (platform) => platform.toLowerCase());
}
