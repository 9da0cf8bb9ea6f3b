import { Controller, Get } from '@nestjs/common';
import type { OpenAPIObject } from '@nestjs/swagger';
import { z } from 'zod';
import { Health, PersonInfo, PROTOCOL_VERSION, VERSION } from '#protocol';
import type { Caller } from '../access/caller.js';
import { People } from '../access/people.repository.js';
import { Dispatcher } from '../dispatch/dispatcher.service.js';
import { Accepts, By } from './auth.guard.js';
import { Gives, OpenApi } from './openapi.js';

@Controller()
export class HubController {
  constructor(
    private readonly people: People,
    private readonly openApi: OpenApi,
    private readonly dispatcher: Dispatcher,
  ) {}

  @Get('health')
  @Accepts('anybody')
  @Gives(Health, 'Whether the hub and its queue are up. Needs no token.')
  health(): Health {
    const queue = this.dispatcher.health;
    return {
      status: queue.state === 'up' ? 'ok' : 'degraded',
      version: VERSION,
      protocol: PROTOCOL_VERSION,
      queue,
    };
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
