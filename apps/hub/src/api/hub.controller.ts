import { Controller, Get } from '@nestjs/common';
import type { OpenAPIObject } from '@nestjs/swagger';
import { z } from 'zod';
import { PersonInfo, VERSION } from '#protocol';
import type { Caller } from '../access/caller.js';
import { People } from '../access/people.repository.js';
import { Accepts, By } from './auth.guard.js';
import { Gives, OpenApi } from './openapi.js';

@Controller()
export class HubController {
  constructor(
    private readonly people: People,
    private readonly openApi: OpenApi,
  ) {}

  @Get('health')
  @Accepts('anybody')
  @Gives(
    z.object({ status: z.literal('ok'), version: z.string() }),
    'Whether the hub is up. Needs no token.',
  )
  health(): object {
    return { status: 'ok', version: VERSION };
  }

  @Get('api/me')
  @Gives(PersonInfo, 'Whose token this is.')
  me(@By() caller: Caller): PersonInfo {
    return this.people.info(caller.person);
  }

  @Get('api/openapi.json')
  @Gives(z.object({}), 'This document.')
  document(): OpenAPIObject {
    return this.openApi.document;
  }
}
