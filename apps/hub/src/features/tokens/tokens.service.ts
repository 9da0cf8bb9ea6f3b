import { Injectable } from '@nestjs/common';
import { createToken, listTokens, revokeToken } from '#features/tokens';
import { TokenInfo, type InputOf, type ResultOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { TokenService } from '../../core/access/tokens.service.js';
import { Handles } from '../../core/conductor/handles.js';

@Injectable()
export class TokensService {
  constructor(private readonly tokens: TokenService) {}

  @Handles(listTokens)
  list(caller: Caller): TokenInfo[] {
    return this.tokens.list(caller);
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
    return this.tokens.revoke(caller, id);
  }
}
