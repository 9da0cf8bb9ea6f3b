import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import { Database } from '#sqlite';
import { AccessEvents } from '../../core/access/access.events.js';
import { AuthRateLimiter } from '../../core/access/auth-rate-limiter.service.js';
import type { Caller, Person } from '../../core/access/caller.js';
import type { Peer } from '../../core/access/endpoint.js';
import { People } from '../../core/access/people.repository.js';
import { Tokens } from '../../core/access/tokens.repository.js';
import { Audit } from '../../core/audit/audit.repository.js';

const LINK_LIFETIME_MS = 15 * 60_000;
export const SIGN_IN_LIFETIME_MS = 30 * 86_400_000;

/** A browser gets a token of its own, which ends when the token that it came from is revoked. */
@Injectable()
export class BrowserTokens {
  constructor(
    private readonly database: Database,
    private readonly tokens: Tokens,
    private readonly people: People,
    private readonly audit: Audit,
    private readonly events: AccessEvents,
    private readonly rateLimiter: AuthRateLimiter,
  ) {}

  /** Gives the code of a one-use link. */
  createLink({ person, tokenId: parentId }: Caller): string {
    const expiresAt = Date.now() + LINK_LIFETIME_MS;
    return this.tokens.issue({ kind: 'sign-in', personId: person.id, parentId, expiresAt }).token;
  }

  /** `former` is the browser's cookie until now. Signing out would not reach that, so it ends here. */
  signIn(given: string, from: Peer, former?: string): { person: Person; token: string } {
    const found = this.rateLimiter.token(from, given, () => this.tokens.find(given));
    if (found?.kind !== 'person' && found?.kind !== 'sign-in') throw new Refusal('sign-in-failed');
    const { id, kind, personId, parentId = id } = found;
    const person = this.people.byId(personId!)!;
    const replaced = former ? this.tokens.find(former) : undefined;
    return this.database.transaction(() => {
      if (replaced?.kind === 'console') {
        this.tokens.remove(replaced.id);
        if (replaced.personId !== personId)
          this.database.afterCommit(() => this.events.emit('changed'));
      }
      if (kind === 'sign-in') this.tokens.remove(id);
      this.audit.record({ person, via: 'console' }, 'person.signed-in', {});
      const expiresAt = Date.now() + SIGN_IN_LIFETIME_MS;
      return {
        person,
        token: this.tokens.issue({ kind: 'console', personId, parentId, expiresAt }).token,
      };
    });
  }

  signOut(token: string): void {
    const found = this.tokens.find(token);
    if (found?.kind !== 'console') return;
    this.tokens.remove(found.id);
    this.events.emit('changed');
  }
}
