import { Injectable } from '@nestjs/common';
import type { TokenInfo, TokenKind } from '#protocol';
import { Database } from '#sqlite';
import { Refusal } from '#text';
import { Audit } from '../audit/audit.service.js';
import { AccessEvents } from './access.events.js';
import { hasRole, requireAdmin, requireSelfOrAdmin, type Caller, type Person } from './caller.js';
import { People } from './people.repository.js';
import { Tokens } from './tokens.repository.js';

/** Whoever holds a token. */
export type Principal =
  | { readonly kind: 'person' | 'mcp'; readonly person: Person; readonly isBeneathWorker?: boolean }
  | { readonly kind: 'bridge' }
  | { readonly kind: 'host' | 'invitation'; readonly host: string };

@Injectable()
export class TokenService {
  constructor(
    private readonly database: Database,
    private readonly tokens: Tokens,
    private readonly people: People,
    private readonly audit: Audit,
    private readonly events: AccessEvents,
  ) {}

  /** Refuses a token that is unknown, expired, or not one of the kinds accepted. */
  authenticate(token: unknown, accepted: readonly Principal['kind'][]): Principal {
    const principal = typeof token === 'string' ? this.holderOf(token) : undefined;
    if (!principal) {
      throw new Refusal(accepted.includes('invitation') ? 'invitation-invalid' : 'token-invalid');
    }
    if (!accepted.includes(principal.kind)) {
      throw new Refusal('token-wrong-kind', { kind: principal.kind, needed: accepted.join(' / ') });
    }
    return principal;
  }

  holderOf(token: string): Principal | undefined {
    const { kind, personId, host } = this.tokens.find(token) ?? {};
    if (kind === 'host' || kind === 'invitation') return { kind, host: host! };
    const person = personId === undefined ? undefined : this.people.byId(personId);
    if (!person) return undefined;
    if (kind === 'person' || kind === 'mcp') return { kind, person };
    if (kind === 'console') return { kind: 'person', person };
    // A bridge can speak for anybody who is linked, so it lasts only while its maker is an admin.
    return kind === 'bridge' && hasRole(person, 'admin') ? { kind } : undefined;
  }

  create(
    caller: Caller,
    kind: TokenKind,
    name = caller.person.name,
  ): { id: string; token: string } {
    if (kind === 'bridge') requireAdmin(caller);
    requireSelfOrAdmin(caller, name);
    const holder = kind === 'bridge' ? caller.person : this.people.named(name);
    return this.database.transaction(() => {
      const issued = this.tokens.issue({ kind, personId: holder.id });
      this.audit.record(caller, 'token.created', { id: issued.id, kind, name: holder.name });
      return issued;
    });
  }

  list({ person }: Caller): TokenInfo[] {
    return this.tokens
      .list()
      .filter((token) => hasRole(person, 'admin') || token.person === person.name);
  }

  revoke(caller: Caller, id: string): TokenInfo {
    const token = this.list(caller).find((candidate) => candidate.id === id);
    if (!token) throw new Refusal('token-id-unknown', { id });
    requireSelfOrAdmin(caller, token.person);
    this.database.transaction(() => {
      this.tokens.remove(id);
      this.audit.record(caller, 'token.revoked', { id, kind: token.kind, name: token.person });
    });
    this.events.emit('changed');
    return token;
  }
}
