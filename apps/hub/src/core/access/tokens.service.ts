import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import { isFleetWide, type TokenKind } from '#protocol';
import { Database } from '#sqlite';
import { Audit } from '../audit/audit.repository.js';
import { AuthRateLimiter } from './auth-rate-limiter.service.js';
import { hasRole, type Caller, type Person } from './caller.js';
import type { Peer } from './endpoint.js';
import { People } from './people.repository.js';
import { Tokens } from './tokens.repository.js';

/** A principal is whoever holds a token: a person, a program or a host. */
export type Principal = { readonly tokenId: string } & (
  | { readonly kind: 'person' | 'mcp'; readonly person: Person; readonly isBeneathWorker?: boolean }
  | { readonly kind: 'bridge' | 'metrics' }
  | { readonly kind: 'host' | 'invitation' | 'installer'; readonly host: string }
);

@Injectable()
export class TokenService {
  /** This is the id of the token that the hub leaves in its own home. */
  localId?: string;

  constructor(
    private readonly database: Database,
    private readonly tokens: Tokens,
    private readonly people: People,
    private readonly audit: Audit,
    private readonly rateLimiter: AuthRateLimiter,
  ) {}

  /** Refuses a token that is unknown, expired, or not one of the kinds accepted. */
  authenticate(token: unknown, accepted: readonly Principal['kind'][], from: Peer): Principal {
    const principal =
      typeof token === 'string'
        ? this.rateLimiter.token(from, token, () => this.holderOf(token))
        : undefined;
    if (!principal) {
      throw new Refusal(accepted.includes('invitation') ? 'invitation-invalid' : 'token-invalid');
    }
    if (!accepted.includes(principal.kind)) {
      throw new Refusal('token-wrong-kind', { kind: principal.kind, needed: accepted.join(' / ') });
    }
    return principal;
  }

  holderOf(token: string): Principal | undefined {
    const found = this.tokens.find(token);
    if (!found) return undefined;
    // What is done from a browser is done with the token that signed it in.
    const { kind, personId, host, id, parentId: tokenId = id } = found;
    if (kind === 'host' || kind === 'invitation' || kind === 'installer')
      return { kind, tokenId, host: host! };
    const person = this.people.byId(personId!)!;
    if (kind === 'person' || kind === 'mcp') return { kind, tokenId, person };
    if (kind === 'console') return { kind: 'person', tokenId, person };
    return isFleetWide(kind) && hasRole(person, 'admin') ? { kind, tokenId } : undefined;
  }

  create(
    caller: Caller,
    kind: TokenKind,
    name = caller.person.name,
  ): { id: string; token: string } {
    const holder = isFleetWide(kind) ? caller.person : this.people.named(name);
    return this.database.transaction(() => {
      const issued = this.tokens.issue({ kind, personId: holder.id });
      this.audit.record(caller, 'token.created', { id: issued.id, kind, name: holder.name });
      return issued;
    });
  }
}
