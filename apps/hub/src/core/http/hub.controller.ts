import { Controller, Get } from '@nestjs/common';
import type { OpenAPIObject } from '@nestjs/swagger';
import { z } from 'zod';
import { Health, PersonInfo, PROTOCOL_VERSION, VERSION } from '#protocol';
import type { Caller } from '../access/caller.js';
import { People } from '../access/people.repository.js';
import { Dispatcher } from '../dispatch/dispatcher.service.js';
import { StoreWatch } from '../store/store-watch.js';
import { Accepts, CurrentCaller } from './auth.guard.js';
import { Gives, OpenApi } from './openapi.js';

@Controller()
export class HubController {
  constructor(
    private readonly people: People,
    private readonly openApi: OpenApi,
    private readonly dispatcher: Dispatcher,
    private readonly store: StoreWatch,
  ) {}

  @Get('health')
  @Accepts('anybody')
  @Gives(Health, 'Whether the hub, its queue and its store are well. Needs no token.')
  async health(): Promise<Health> {
    const queue = await this.dispatcher.health();
    const { isDamaged } = this.store;
    return {
      status: queue.state === 'up' && !isDamaged ? 'ok' : 'degraded',
      version: VERSION,
      protocol: PROTOCOL_VERSION,
      queue,
      store: isDamaged ? 'damaged' : undefined,
    };
  }

  @Get('api/me')
  @Gives(PersonInfo, 'Whose token this is.')
  me(@CurrentCaller() caller: Caller): PersonInfo {
    return this.people.info(caller.person);
  }

  @Get('api/openapi.json')
  @Gives(z.object({}), 'This document.')
  document(): OpenAPIObject {
    return this.openApi.document;
  }
}
