import { Injectable } from '@nestjs/common';
import { createToken, listTokens, revokeToken } from '#features/tokens';
import { Refusal } from '#phrases';
import { TokenInfo, type InputOf, type ResultOf } from '#protocol';
import { Database } from '#sqlite';
import { AccessEvents } from '../../core/access/access.events.js';
import { hasRole, type Caller } from '../../core/access/caller.js';
import { Tokens } from '../../core/access/tokens.repository.js';
import { TokenService } from '../../core/access/tokens.service.js';
import { Audit } from '../../core/audit/audit.repository.js';
import { Handles } from '../../core/conductor/handles.js';

@Injectable()
export class TokensService {
  constructor(
    private readonly database: Database,
    private readonly tokens: TokenService,
    private readonly records: Tokens,
    private readonly audit: Audit,
    private readonly events: AccessEvents,
  ) {}

  @Handles(listTokens)
  list({ person, tokenId }: Caller): TokenInfo[] {
    return this.records
      .list()
      .filter((token) => hasRole(person, 'admin') || token.person === person.name)
      .map((token) => ({
        ...token,
        isLocal: token.id === this.tokens.localId || undefined,
        isCurrent: token.id === tokenId || undefined,
      }));
  }

  @Handles(createToken)
  create(
    caller: Caller,
    { kind, person }: InputOf<typeof createToken>,
  ): ResultOf<typeof createToken> {
    return this.tokens.create(caller, kind, person);
  }

  @Handles(revokeToken)
  revoke(caller: Caller, { id }: InputOf<typeof revokeToken>): TokenInfo {
    const token = this.list(caller).find((candidate) => candidate.id === id);
    if (!token) throw new Refusal('token-id-unknown', { id });
    this.database.transaction(() => {
      this.records.remove(id);
      this.audit.record(caller, 'token.revoked', { id, kind: token.kind, name: token.person });
    });
    this.events.emit('changed');
    return token;
  }
}
