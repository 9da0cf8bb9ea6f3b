import { Body, Controller, Delete, Get, Param, Post } from '@nestjs/common';
import { z } from 'zod';
import { TokenInfo } from '#protocol';
import type { Caller } from '../access/caller.js';
import { TokenService } from '../access/tokens.service.js';
import { CurrentCaller } from './auth.guard.js';
import { NewTokenBody } from './dto/access.dto.js';
import { Gives } from './openapi.js';

@Controller('api/tokens')
export class TokensController {
  constructor(private readonly tokens: TokenService) {}

  @Get()
  @Gives(z.array(TokenInfo), "Your tokens; for an admin, everybody's.")
  list(@CurrentCaller() caller: Caller): TokenInfo[] {
    return this.tokens.list(caller);
  }

  @Post()
  @Gives(z.object({ id: z.string(), token: z.string() }), 'Makes a token, which is shown only now.')
  create(@CurrentCaller() caller: Caller, @Body() { kind, person }: NewTokenBody): object {
    return this.tokens.create(caller, kind, person);
  }

  @Delete(':id')
  @Gives(TokenInfo, 'Ends a token, and closes the sockets that use it.')
  revoke(@CurrentCaller() caller: Caller, @Param('id') id: string): TokenInfo {
    return this.tokens.revoke(caller, id);
  }
}
